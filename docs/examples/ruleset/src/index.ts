import {
  defineCollection,
  facet,
  nullable,
  participationReducers,
  retireCharacter,
  Ruleset,
  Type,
  type Aggregate,
} from 'leyline/kernel';
import { burningDown, candleReducers, lightCandle } from './candle.js';
import { Character, createCharacter, sheetReducers, updateCharacter } from './character.js';

const characters: Aggregate<Character> = {
  kind: Character,
  audience: { readers: 'owner', publicFields: ['id', 'name', 'level'] },
  reducers: [...sheetReducers, ...candleReducers, ...participationReducers<Character>()],
  timers: [burningDown],
  gauges: [{ name: 'wax', of: ({ wax }) => wax }],
  collection: defineCollection(Character, {
    path: 'characters',
    schema: Type.Object({
      id: Type.String(),
      name: Type.String(),
      level: Type.Integer(),
      wax: Type.Integer(),
      litUntil: nullable(Type.Integer()),
      retired: Type.Boolean(),
    }),
    view: ({ id, name, level, wax, litUntil, retired }) => ({ id, name, level, wax, litUntil, retired }),
    facets: [facet.sortable('name'), facet.integer('level'), facet.atLeast('wax', 'minWax')],
  }),
};

export default new Ruleset({
  id: 'my-ruleset',
  name: 'My ruleset',
  // Raise it when a state's shape, a timer or a facet changes, so that what was derived is made again.
  stateVersion: 1,
  aggregates: [characters],
  commands: [createCharacter, updateCharacter, retireCharacter(), lightCandle],
  tables: [],
});
