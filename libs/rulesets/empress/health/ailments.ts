import {
  defineCommand,
  defineEvent,
  field,
  hinted,
  on,
  optional,
  quote,
  Refusal,
  refuse,
  required,
  sameName,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Ailment, AILMENT_KINDS, Character, inPlay } from '../sheet/character.js';

const MOST_AILMENTS = 50;

const AilmentContracted = defineEvent(
  'AilmentContracted',
  'The character has a disease, or an injury that will not heal.',
  { ailment: Ailment },
  {
    shownTo: { owner: ['ailment'] },
    tell: ({ ailment }, { subject }) => `${subject} was afflicted with ${ailment.name}.`,
  },
);

export const AilmentCured = defineEvent(
  'AilmentCured',
  'A disease or injury is gone.',
  { name: Type.String() },
  {
    shownTo: { owner: ['name'] },
    tell: ({ name }, { subject }) => `${subject} was cured of ${name}.`,
  },
);

export const CureFailed = defineEvent(
  'CureFailed',
  'The patient failed the save, and that spell can never cure this ailment.',
  { name: Type.String(), level: Type.Optional(Type.Integer({ description: 'The spell’s' })) },
  {
    shownTo: { owner: ['name', 'level'] },
    tell: ({ name }, { subject }) =>
      `The cure failed, and only mightier magic could now rid ${subject} of ${name}.`,
  },
);

/** 0.1.0 recorded no level, since each kind had one cure. */
const ONLY_CURE = { disease: 3, injury: 4 };

export const ailmentReducers = [
  on(AilmentContracted, (patient: Character, { ailment }) => ({
    ...patient,
    ailments: [...patient.ailments, ailment],
  })),
  on(AilmentCured, (patient: Character, { name }) => ({
    ...patient,
    ailments: patient.ailments.filter((each) => each.name !== name),
  })),
  on(CureFailed, (patient: Character, { name, level }) => ({
    ...patient,
    ailments: patient.ailments.map((each) =>
      each.name === name ? { ...each, incurable: true, failedAtLevel: level ?? ONLY_CURE[each.kind] } : each,
    ),
  })),
];

const Ailments = Type.Object({ ailments: Type.Array(Ailment) });

class RemoveAilment extends withFields({
  character: field.ref(Character),
  ailment: hinted(required(field.name, 'Its name'), {
    suggests: { from: 'character', list: 'ailments', key: 'name' },
  }),
}) {}

class InflictAilment extends withFields(RemoveAilment, {
  kind: required(field.word(AILMENT_KINDS), 'A disease, or an injury that will not heal'),
  severity: optional(field.integer(1, 100), 'The least severe is cured first. By default, 1'),
}) {}

export const inflictAilment = defineCommand({
  name: 'InflictAilment',
  summary: 'Gives a character something for Cure disease or Miraculous healing to work on.',
  presentation: {
    title: 'Inflict an ailment',
    topic: 'Health',
    keywords: 'disease injury sick',
    use: 'seldom',
    headlines: [['The ailment takes hold', 'warn']],
    leads: ['ailments'],
  },
  role: 'judge',
  body: InflictAilment,
  result: Ailments,
  decide({ character: id, ailment: name, kind, severity = 1 }, world) {
    const patient = inPlay(id, world);
    if (patient instanceof Refusal) return patient;
    if (patient.ailments.some((each) => sameName(each.name, name))) {
      return refuse(
        'already-exists',
        `${patient.name} already suffers from ${quote(name)}. Choose another name.`,
      );
    }
    if (patient.ailments.length >= MOST_AILMENTS) {
      return refuse('limit-reached', `${patient.name} has ${MOST_AILMENTS} ailments. Remove one first.`);
    }
    const ailment = { name, kind, severity, incurable: false };
    return { ailments: world.record(Character, id, AilmentContracted({ ailment })).ailments };
  },
});

export const removeAilment = defineCommand({
  name: 'RemoveAilment',
  summary: 'Ends an ailment on the Judge’s word, even one that its spell has failed to cure.',
  presentation: {
    title: 'Remove an ailment',
    topic: 'Health',
    keywords: 'cure disease injury',
    use: 'seldom',
    startsFrom: { character: { ailments: true } },
    headlines: [['The ailment is gone', 'good']],
  },
  role: 'judge',
  body: RemoveAilment,
  result: Ailments,
  decide({ character: id, ailment }, world) {
    const patient = inPlay(id, world);
    if (patient instanceof Refusal) return patient;
    const found = patient.ailments.find(({ name }) => sameName(name, ailment));
    if (!found)
      return refuse(
        'not-found',
        `${patient.name} has no ailment ${quote(ailment)}. See the ailments on the sheet.`,
      );
    return { ailments: world.record(Character, id, AilmentCured({ name: found.name })).ailments };
  },
});
