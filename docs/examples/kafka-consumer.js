// A town crier: it counts each character's ceremonies from Leyline's topic, and cries each one that is news.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import kafkajs from 'kafkajs';

const { KAFKA_BROKERS = '127.0.0.1:9092', CRIER_GROUP = 'crier', CRIER_FILE = 'crier.json' } = process.env;

// The file stands for your database. Maps, because "constructor" is a valid id.
const saved = existsSync(CRIER_FILE) ? JSON.parse(readFileSync(CRIER_FILE, 'utf8')) : {};
const positions = new Map(saved.positions);
const epochs = new Map(saved.epochs);
// For each character, its count after each version of its stream that changed it.
const tallies = new Map(saved.tallies);

/** The positions are saved with what was made of them, in one step, so nothing is counted twice. */
function save() {
  const state = { positions: [...positions], epochs: [...epochs], tallies: [...tallies] };
  writeFileSync(`${CRIER_FILE}.new`, JSON.stringify(state));
  renameSync(`${CRIER_FILE}.new`, CRIER_FILE);
}

/** Returns what there is to cry, if anything. */
function take(world, { inherited, epoch = '0', data: event }) {
  // Delivery is at least once and in order. A restore, or a later world of the same id, uses positions again in a later epoch.
  const seen = positions.get(world) ?? 0;
  const ahead = Number(epoch) - (epochs.get(world) ?? 0) || event.position - seen;
  if (ahead <= 0) return [];
  epochs.set(world, Number(epoch));
  positions.set(world, event.position);
  // Its epoch and position stay, so that a late repeat of one of its events is still dropped.
  if (event.type === 'WorldDeleted') {
    for (const who of tallies.keys()) if (who.startsWith(`${world}/`)) tallies.delete(who);
    return [];
  }
  // Positions have no gaps, so this topic has let events expire.
  if (event.position > seen + 1)
    console.error(`Missed events: read /v1/worlds/${world}/history/events?after=${seen}`);
  // A player has left. If you keep events, drop those at event.data.positions too.
  if (event.type === 'TextErased') tallies.delete(`${world}/character/${event.data.character}`);
  // A fork or an import copied this event. It happened in another world, and was cried there.
  if (inherited || !event.stream.startsWith('character/')) return [];

  const who = `${world}/${event.stream}`;
  const tally = tallies.get(who) ?? [];
  const countAt = (version) => tally.findLast((each) => each.version <= version)?.count ?? 0;
  const note = (count) => tallies.set(who, [...tally, { version: event.version, count }]);
  // An undo or a retcon put the character back as it was at another version.
  if (event.type === 'StateRestored') note(countAt(event.data.toVersion));
  if (event.type !== 'CeremonyPerformed') return [];

  const count = countAt(event.version) + 1;
  note(count);
  // A retcon tells the past again. That counts, but is no news.
  if (event.data.retold) return [];
  return [`Hear ye! ${who}, ceremony ${count}: ${event.data.spell}, ${event.data.outcome}.`];
}

const kafka = new kafkajs.Kafka({ brokers: KAFKA_BROKERS.split(','), logLevel: kafkajs.logLevel.WARN });
const consumer = kafka.consumer({ groupId: CRIER_GROUP, maxWaitTimeInMs: 500 });

// After some errors kafkajs stops consuming for good, and would leave the process looking alive.
consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || process.exit(1));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => consumer.disconnect());

await consumer.connect();
await consumer.subscribe({ topic: 'leyline.events', fromBeginning: true });
await consumer.run({
  // The offsets are committed once this returns, and so after the save.
  async eachBatch({ batch }) {
    const news = batch.messages.flatMap(({ key, value }) => take(String(key), JSON.parse(String(value))));
    save();
    for (const line of news) console.log(line);
  },
});
