import type { RulesetDescription, Schema } from '@leyline/client';
import { fieldOf } from './shapes.js';

/** A world's options, with the acts that can be kept for the Judge as a choice of their titles. */
export function optionsSchema({ options, commands }: RulesetDescription): Schema {
  const acts = commands
    .filter(({ role }) => role === 'player')
    .sort((a, b) => a.title.localeCompare(b.title));
  const judgeOnly: Schema = {
    ...fieldOf(options, 'judgeOnly'),
    title: 'Acts kept for the Judge',
    description: 'Players cannot do these themselves, nor anything that comes to the same',
    items: {
      type: 'string',
      enum: acts.map(({ name }) => name),
      'x-titles': Object.fromEntries(acts.map(({ name, title }) => [name, title])),
    },
  };
  return { ...options, properties: { ...options.properties, judgeOnly } };
}
