import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends records with Kafka's own client. The arguments are the broker, and then a codec, a key and a value for each. */
public class Produce {
  public static void main(String[] args) throws Exception {
    for (int at = 1; at < args.length; at += 3) {
      Map<String, Object> settings = Map.of("bootstrap.servers", args[0], "compression.type", args[at]);
      try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
        producer.send(new ProducerRecord<>("leyline.commands", args[at + 1], args[at + 2])).get();
      }
    }
  }
}
