import { hinted, nullable, objectShowing, oneOf, pickFields, quantity } from '@leyline/kernel/public';
import { grants, type Hook, type CourseStep } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Behaviour, Cure, Details, EFFECT_CAUSES, ranksGivenBy, type Effect } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { SAVES } from '../words/creatures.js';
import { hooksFor, Penalties, penaltiesFrom } from '../words/penalties.js';

const SHOWN_ENDS = ['harmed', 'healed', 'corrupted'] as const;

/** An effect as events and views show it: its details, and what its behaviour comes to in figures. */
export const Condition = objectShowing(
  [
    'id',
    'kind',
    'cause',
    'beganAt',
    'until',
    'spell',
    'cure',
    'level',
    'dismissible',
    'subtable',
    'years',
    'savesPerHourOfWant',
    'satedAt',
    'swap',
    'lingers',
    'spellward',
    'fullPool',
    'race',
    'proficiency',
    'withGear',
    'relief',
    'remains',
    'preserved',
    'halved',
    'foes',
    'darkness',
    'waking',
    'penalties',
    'endsWhen',
    'temporaryHitPoints',
    'castingFailsIn6',
    'restFailsIn6',
    'nextSave',
    'takesHold',
  ],
  {
    id: Type.Integer({ description: 'No two of one character’s are ever the same' }),
    kind: oneOf(CONDITION_KINDS),
    cause: oneOf(EFFECT_CAUSES),
    beganAt: hinted(quantity('moment'), { title: 'Began' }),
    until: nullable(quantity('moment')),
    ...Details.properties,
    ...Type.Partial(
      Type.Object({
        penalties: Penalties,
        endsWhen: oneOf(SHOWN_ENDS, { description: 'Healed means to 1 hit point' }),
        temporaryHitPoints: Type.Integer({ description: 'Lost before any others' }),
        castingFailsIn6: hinted(Type.Integer(), { title: 'Casting fails, in 6' }),
        restFailsIn6: hinted(Type.Integer(), { title: 'Rest fails, in 6' }),
        nextSave: objectShowing(
          ['versus', 'rollAt', 'every'],
          { versus: oneOf(SAVES), rollAt: quantity('moment'), every: quantity('span') },
          { description: 'A success ends it' },
        ),
        takesHold: objectShowing(
          ['holdsAt', 'cure'],
          { holdsAt: quantity('moment'), cure: Cure },
          { description: 'From then on, only this cures it' },
        ),
      }),
    ).properties,
  },
  { shownIf: { note: ({ cause }) => cause !== 'judge' } },
);
export type Condition = Static<typeof Condition>;

/** With a `pool`, this makes it temporary hit points. */
export const TEMPORARY: Hook = { kind: 'absorb', each: 1 };

export function temporaryHitPointsIn({ hooks = [], pool = 0 }: Effect): number {
  return hooks.some((hook) => hook.kind === 'absorb' && hook.each === 1 && !hook.against) ? pool : 0;
}

function shownCourse({ course = [] }: Effect): Pick<Condition, 'nextSave' | 'takesHold'> {
  const shown: Pick<Condition, 'nextSave' | 'takesHold'> = {};
  for (const { at, every = 0, does } of course) {
    for (const deed of does) {
      if (deed.kind === 'save') shown.nextSave ??= { versus: deed.versus, rollAt: at, every };
      if (deed.kind === 'take-hold') shown.takesHold ??= { holdsAt: at, cure: { spells: deed.curedBy } };
    }
  }
  return shown;
}

export function shownAs(effect: Effect): Condition {
  const { number: id, condition: kind, cause, beganAt, until, hooks = [] } = effect;

  const penalties = penaltiesFrom(hooks);
  const endsWhen = SHOWN_ENDS.find((each) => effect.endsWhen?.includes(each));
  const figures = {
    temporaryHitPoints: temporaryHitPointsIn(effect),
    castingFailsIn6: ranksGivenBy(effect, 'garbling'),
    restFailsIn6: ranksGivenBy(effect, 'sleepless'),
    savesPerHourOfWant: -ranksGivenBy(effect, 'craving'),
  };
  return {
    id,
    kind,
    cause,
    beganAt,
    until,
    ...pickFields(Details, effect),
    ...(Object.keys(penalties).length > 0 && { penalties }),
    ...(endsWhen && { endsWhen }),
    ...Object.fromEntries(Object.entries(figures).filter(([, figure]) => figure !== 0)),
    ...shownCourse(effect),
  };
}

export function centuryStep(at: number): CourseStep<Later> {
  return { at, does: [{ kind: 'century' }] };
}

/** Release 0.1.0 recorded only a condition's figures. It also wrote scores outright, and so must give them back. */
function behaviourFrom(condition: Condition): Behaviour {
  const { penalties, castingFailsIn6, restFailsIn6, temporaryHitPoints: pool, endsWhen } = condition;
  const { nextSave, takesHold, waking, halved, swap } = condition;
  const hooks = hooksFor(penalties);
  if (castingFailsIn6) hooks.push(grants('garbling', castingFailsIn6));
  if (restFailsIn6) hooks.push(grants('sleepless', restFailsIn6));
  if (pool) hooks.push(TEMPORARY);

  const course = waking ? [centuryStep(waking.rollAt)] : [];
  if (nextSave)
    course.push({
      at: nextSave.rollAt,
      every: nextSave.every,
      does: [{ kind: 'save', versus: nextSave.versus }],
    });
  if (takesHold)
    course.push({ at: takesHold.holdsAt, does: [{ kind: 'take-hold', curedBy: takesHold.cure.spells }] });

  const onEnd: Later[] = halved ? [{ kind: 'score', ...halved }] : [];
  for (const { ability, points } of swap?.changes ?? [])
    onEnd.push({ kind: 'score', ability, points: 0 - points });
  if (swap) onEnd.push({ kind: 'swap-back' });

  return {
    ...(hooks.length > 0 && { hooks }),
    ...(pool && { pool }),
    ...(endsWhen && { endsWhen: [endsWhen] }),
    ...(course.length > 0 && { course }),
    ...(onEnd.length > 0 && { onEnd }),
  };
}

export interface Recorded {
  readonly condition: Condition;
  readonly behaviour?: Behaviour;
}

export function recordOf(effect: Effect): Recorded {
  return { condition: shownAs(effect), behaviour: pickFields(Behaviour, effect) };
}

export function effectFrom({ condition, behaviour = behaviourFrom(condition) }: Recorded): Effect {
  const { id: number, kind, cause, beganAt, until } = condition;
  return { number, condition: kind, cause, beganAt, until, ...pickFields(Details, condition), ...behaviour };
}
