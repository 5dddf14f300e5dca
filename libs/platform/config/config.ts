import { field, Optional, readBody, Refusal, schemaOf, type FieldType } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { isIP, isPort } from 'class-validator';
import { commaSeparated, flagText, wholeText } from './text-fields.js';

/** The start cannot go on, for a reason that the operator can mend. */
export class BadConfiguration extends Error {}

function textThat(holds: (text: string) => boolean, expected: string): FieldType {
  return {
    schema: Type.String(),
    expected,
    holds: (value) => typeof value === 'string' && holds(value),
  };
}

const text = field.anyText(4096);
const postgresUrl = textThat(
  (url) => /^postgres(ql)?:\/\//.test(url),
  'a URL such as postgres://user:password@host:5432/leyline',
);
const origin = textThat(
  (url) => URL.canParse(url) && /^http/.test(url) && new URL(url).origin === url,
  'an origin with no path, such as https://game.example',
);
const originOrAny = textThat(
  (url) => url === '*' || (URL.canParse(url) && new URL(url).origin === url),
  `${origin.expected}, or *`,
);
const broker = textThat(
  (address) => isPort(/^\S+:(\d+)$/.exec(address)?.[1]) && !address.includes('/'),
  'host:port',
);
function isRange(range: string): boolean {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  return isIP(address) && Number(bits) >= 1 && Number(bits) <= (isIP(address, 4) ? 32 : 128);
}

const range = textThat(isRange, 'an address, or a range such as 10.0.0.0/8');
const network = textThat(
  (name) => ['loopback', 'linklocal', 'uniquelocal'].includes(name) || isRange(name),
  'an address, a range such as 10.0.0.0/8, or loopback, linklocal or uniquelocal',
);
const secret = textThat(
  (key) => /^[\x21-\x7e]{16,512}$/.test(key),
  '16 to 512 ASCII characters, with no spaces',
);

export const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** The environment variables, which docs/configuration.md describes. */
export class Config {
  @Optional(wholeText(0, 65_535)) readonly PORT: number = 3000;
  @Optional(text) readonly HOST: string = '127.0.0.1';
  @Optional(text) readonly LEYLINE_DATA_DIR: string = '.leyline';
  @Optional(secret) readonly LEYLINE_OPERATOR_KEY?: string;
  @Optional(field.word(LOG_LEVELS)) readonly LEYLINE_LOG_LEVEL: (typeof LOG_LEVELS)[number] = 'info';
  @Optional(commaSeparated(text)) readonly LEYLINE_RULESETS?: readonly string[];

  @Optional(postgresUrl) readonly DATABASE_URL?: string;
  @Optional(wholeText(2, 1000)) readonly LEYLINE_DATABASE_POOL: number = 10;
  @Optional(wholeText(1000, 10_000_000)) readonly LEYLINE_CACHE_SIZE: number = 250_000;

  @Optional(commaSeparated(broker)) readonly KAFKA_BROKERS?: readonly string[];
  @Optional(flagText) readonly KAFKA_TLS?: boolean;
  @Optional(text) readonly KAFKA_TLS_CA_FILE?: string;
  @Optional(text) readonly KAFKA_TLS_CERT_FILE?: string;
  @Optional(text) readonly KAFKA_TLS_KEY_FILE?: string;
  @Optional(field.word(SASL_MECHANISMS)) readonly KAFKA_SASL_MECHANISM?: (typeof SASL_MECHANISMS)[number];
  @Optional(text) readonly KAFKA_SASL_USERNAME?: string;
  @Optional(text) readonly KAFKA_SASL_PASSWORD?: string;
  @Optional(wholeText(1, 1000)) readonly KAFKA_PARTITIONS: number = 6;
  @Optional(wholeText(1, 10)) readonly KAFKA_REPLICATION_FACTOR?: number;
  @Optional(wholeText(1000, 300_000)) readonly KAFKA_SESSION_TIMEOUT_MS: number = 10_000;

  @Optional(wholeText(1, 1_000_000)) readonly LEYLINE_RATE_LIMIT: number = 500;
  @Optional(wholeText(1, 100_000)) readonly LEYLINE_QUEUE_DEPTH: number = 1000;
  @Optional(wholeText(1, 100_000)) readonly LEYLINE_FEED_LIMIT: number = 2000;
  @Optional(wholeText(1, 3600)) readonly LEYLINE_STALL_SECONDS: number = 15;
  @Optional(commaSeparated(originOrAny)) readonly LEYLINE_CORS_ORIGINS?: readonly string[];
  @Optional(commaSeparated(network)) readonly LEYLINE_TRUSTED_PROXIES?: readonly string[];
  @Optional(commaSeparated(range)) readonly LEYLINE_WEBHOOK_ALLOW?: readonly string[];

  @Optional(commaSeparated(origin)) readonly LEYLINE_COMMAND_URLS?: readonly string[];
  @Optional(commaSeparated(origin)) readonly LEYLINE_QUERY_URLS?: readonly string[];
  @Optional(commaSeparated(origin)) readonly LEYLINE_CHRONICLE_URLS?: readonly string[];
  @Optional(commaSeparated(origin)) readonly LEYLINE_WORKER_URLS?: readonly string[];
}

/** An empty variable counts as unset, as compose files and manifests leave them. No message repeats a value. */
export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const names = Object.keys(schemaOf(Config).properties);
  const config = readBody(
    Config,
    Object.fromEntries(names.map((name) => [name, environment[name] || undefined])),
  );
  if (config instanceof Refusal) throw new BadConfiguration(config.detail);
  return config;
}
