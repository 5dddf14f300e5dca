import { expect, it } from '@jest/globals';
import { BadConfiguration, readConfig } from './config.js';

it('has defaults, for a variable that is empty too', () => {
  const config = readConfig({ PORT: '', DATABASE_URL: '', PATH: '/bin' });
  expect(config).toMatchObject({ PORT: 3000, HOST: '127.0.0.1', LEYLINE_DATA_DIR: '.leyline' });
  expect([config.DATABASE_URL, config.KAFKA_BROKERS]).toEqual([undefined, undefined]);
});

it('reads numbers, flags and lists from text', () => {
  const environment = { PORT: '8080', KAFKA_TLS: 'TRUE', KAFKA_BROKERS: 'a:9092, [::1]:9093,' };
  expect(readConfig(environment)).toMatchObject({
    PORT: 8080,
    KAFKA_TLS: true,
    KAFKA_BROKERS: ['a:9092', '[::1]:9093'],
  });
});

it.each([
  ['PORT', 'eighty'],
  ['PORT', '65536'],
  ['LEYLINE_OPERATOR_KEY', 'fifteen-letters'],
  ['LEYLINE_LOG_LEVEL', 'loud'],
  ['DATABASE_URL', 'mysql://ann:hunter2@db/leyline'],
  ['KAFKA_BROKERS', 'a:9092,portless'],
  ['KAFKA_TLS', 'maybe'],
  ['KAFKA_SASL_MECHANISM', 'kerberos'],
  ['LEYLINE_RATE_LIMIT', '-5'],
  ['LEYLINE_QUEUE_DEPTH', '1.5'],
  ['LEYLINE_CORS_ORIGINS', 'https://game.example/path'],
  ['LEYLINE_TRUSTED_PROXIES', '10.0.0.0/33'],
])('names %s when it is %s, and does not repeat the value', (name, value) => {
  const read = () => readConfig({ [name]: value });
  expect(read).toThrow(BadConfiguration);
  expect(read).toThrow(new RegExp(`^${name}\\S* must be `));
  expect(read).not.toThrow(value);
});

it('names every bad variable at once', () => {
  expect(() => readConfig({ PORT: 'x', KAFKA_TLS: 'x' })).toThrow(/PORT must.*KAFKA_TLS must/);
});
