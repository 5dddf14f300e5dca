import { createRequire } from 'node:module';
import Ajv from 'ajv';

const load = createRequire(import.meta.url);

function resolve(document: any, $ref: string): any {
  return $ref
    .split('/')
    .slice(1)
    .reduce((parent, key) => parent?.[key], document);
}

/** Every fault that AsyncAPI's own schema finds, and every reference that leads nowhere. */
export function faultsOf(document: any): string[] {
  // Its bundle has its own copy of JSON Schema's meta-schema, which Ajv must not add again.
  const ajv = new Ajv({ strict: false, meta: false, validateSchema: false, validateFormats: false });
  const validate = ajv.compile(load('@asyncapi/specs/schemas/3.0.0.json'));
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)].map(([, $ref]) => $ref);
  return [
    ...(validate(document)
      ? []
      : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`)),
    ...references.filter(($ref) => resolve(document, $ref) === undefined),
  ];
}

/** For one channel, a function that gives the names of the messages that a record's value fits. */
export function messagesFitting(document: any, channel: string): (value: unknown) => string[] {
  const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } });
  const components = { schemas: document.components.schemas };
  const messages = Object.values<any>(document.channels[channel].messages).map(({ $ref }) => {
    const { name = $ref.split('/').at(-1), payload } = resolve(document, $ref);
    return { name, fits: ajv.compile({ ...payload, components }) };
  });
  return (value) => messages.filter(({ fits }) => fits(value)).map(({ name }) => name);
}
