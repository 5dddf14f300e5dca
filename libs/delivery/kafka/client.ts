import { readFileSync } from 'node:fs';
import { BadConfiguration, type Config } from '@leyline/platform';
import { Logger } from '@nestjs/common';
import kafkajs, { type Kafka, type KafkaConfig, type Producer, type SASLOptions } from 'kafkajs';
import './fetch-response.js';
import './idle-timer.js';

type FileVariable = 'KAFKA_TLS_CA_FILE' | 'KAFKA_TLS_CERT_FILE' | 'KAFKA_TLS_KEY_FILE';

function contentsOf(config: Config, variable: FileVariable): Buffer | undefined {
  const path = config[variable];
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    throw new BadConfiguration(`${variable} cannot be read: ${String(error)}`);
  }
}

function tlsOf(config: Config): KafkaConfig['ssl'] {
  const ca = contentsOf(config, 'KAFKA_TLS_CA_FILE');
  const cert = contentsOf(config, 'KAFKA_TLS_CERT_FILE');
  const key = contentsOf(config, 'KAFKA_TLS_KEY_FILE');
  if (!cert !== !key)
    throw new BadConfiguration('KAFKA_TLS_CERT_FILE and KAFKA_TLS_KEY_FILE must be set together.');
  if (!ca && !cert) return config.KAFKA_TLS;
  if (config.KAFKA_TLS === false)
    throw new BadConfiguration('KAFKA_TLS is false, and yet a KAFKA_TLS_ file is set.');
  return { ca, cert, key };
}

function saslOf(config: Config): SASLOptions | undefined {
  const {
    KAFKA_SASL_MECHANISM: mechanism,
    KAFKA_SASL_USERNAME: username,
    KAFKA_SASL_PASSWORD: password,
  } = config;
  if (mechanism && username && password) return { mechanism, username, password };
  if (!mechanism && !username && !password) return undefined;
  throw new BadConfiguration(
    'KAFKA_SASL_MECHANISM, KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD must be set together.',
  );
}

/** Undefined unless the configuration names brokers. */
export function kafkaClient(config: Config): Kafka | undefined {
  if (!config.KAFKA_BROKERS) return undefined;
  const logger = new Logger('Kafka');
  return new kafkajs.Kafka({
    clientId: 'leyline',
    brokers: [...config.KAFKA_BROKERS],
    ssl: tlsOf(config),
    sasl: saslOf(config),
    connectionTimeout: 3000,
    // Our loops retry for ever, each time with a new connection, so kafkajs should give up soon.
    retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000, factor: 0.2, multiplier: 2 },
    // Every failure that matters also reaches a loop, which logs it once and not once a try.
    logLevel: kafkajs.logLevel.WARN,
    logCreator:
      () =>
      ({ log }) =>
        logger.debug(log.message),
  });
}

/** Uses the Java client's partitioner. */
export function newProducer(kafka: Kafka): Producer {
  return kafka.producer({
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    allowAutoTopicCreation: false,
  });
}
