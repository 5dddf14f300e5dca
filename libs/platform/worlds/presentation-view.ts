import { oneOf, TONES, USES } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';

const words = (description: string) => Type.Array(Type.String(), { description });
const Tone = oneOf(TONES);
const Match = Type.Unknown({
  description:
    'A value, a list of values, `{atLeast, atMost}`, or whether there is anything but null, false, 0 and what is empty',
});
const Condition = Type.Record(Type.String(), Match, { description: 'Tests that must all hold, by path' });

export const COMMAND_PRESENTATION = {
  title: Type.String(),
  shortTitle: Type.String(),
  topic: Type.String(),
  keywords: words('Further words that a search finds it by'),
  use: oneOf(USES),
  grave: Type.Boolean({ description: 'It destroys or ends something' }),
  startsFrom: Type.Array(Type.Object({ kind: Type.String(), field: Type.String(), when: Condition }), {
    description: 'The sheets that offer it, each with the field that it fills',
  }),
  edits: Type.Optional(Type.String({ description: 'The kind whose sheet it patches' })),
  creates: Type.Optional(Type.String({ description: 'The kind whose list offers it' })),
  ends: Type.Optional(
    Type.Object(
      {
        list: Type.String(),
        fills: Type.Record(Type.String(), Type.String()),
        when: Type.Optional(Condition),
        byPlayer: Type.Optional(Condition),
      },
      { description: 'The list of effects of which it ends one, and what that one fills of its body' },
    ),
  ),
  dice: Type.Array(
    Type.Object({
      purpose: Type.String(),
      title: Type.String(),
      sides: Type.Integer(),
      count: Type.Optional(Type.Integer({ description: 'Absent if it varies' })),
      rare: Type.Boolean(),
      onlyWith: Type.Optional(Type.String({ description: 'It is thrown only if this field is given' })),
    }),
    { description: 'What `rolls` takes, in the order of the throw' },
  ),
  headlines: Type.Array(Type.Object({ text: Type.String(), tone: Tone, when: Condition }), {
    description:
      'The first that holds of a result heads it. A test of `events` is for an act that the clock has ended',
  }),
  leads: words('The fields of a result that come first'),
  best: Type.Optional(Type.String({ description: 'The field of the odds with the best outcome' })),
  worst: Type.Optional(Type.String({ description: 'The field of the odds with the worst outcome' })),
};

export const COLLECTION_PRESENTATION = {
  title: Type.String(),
  summary: words('The fields of the line under a name'),
  columns: words('The fields that a list shows'),
  leads: words('The fields of a sheet that come first'),
  effects: Type.Array(Type.Object({ list: Type.String(), source: Type.Array(Type.String()) }), {
    description: 'The lists of what lasts, each with the fields that say whence an item came',
  }),
  residence: Type.Optional(Type.String({ description: 'The field that refers to where it is' })),
  marks: Type.Array(Type.Object({ title: Type.String(), tone: Tone, when: Condition })),
  meters: Type.Array(
    Type.Object({ field: Type.String(), limit: Type.String(), toward: Type.Optional(Type.String()) }),
  ),
  watch: words('The fields worth watching in a forecast'),
  turningPoints: Type.Array(
    Type.Object({ title: Type.String(), tone: Tone, field: Type.String(), becomes: Match }),
  ),
};

export const RULESET_PRESENTATION = {
  topics: words('Those of its commands, in order'),
  mainAct: Type.Optional(Type.String({ description: 'The command that it is mostly played with' })),
};
