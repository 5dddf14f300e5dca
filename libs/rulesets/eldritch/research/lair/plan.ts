import { idOf, oneOf } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../../characters/character.js';
import { Place } from '../../places/place.js';
import { SOURCES } from '../../places/power.js';
import { Spell } from '../../spells/spell.js';
import { Project } from '../project.js';

/** One that release 0.1.0 stored lacks the optional fields. */
export const LairPlan = Type.Object({
  project: Project,
  place: idOf(Place),
  source: oneOf(SOURCES),
  sunlight: Type.Boolean(),
  spell: Type.Optional(idOf(Spell)),
  allies: Type.Optional(Type.Array(idOf(Character))),
  creaturesServe: Type.Optional(Type.Boolean()),
});
export type LairPlan = Static<typeof LairPlan>;
