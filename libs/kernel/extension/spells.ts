import { OPERATOR } from '../caller.js';
import { readCall } from '../decision/command-call.js';
import { Simulation } from '../decision/simulation.js';
import type { States } from '../decision/states.js';
import { idIn, kindIn, type Entity } from '../kind.js';
import type { Aggregate } from '../model/aggregate.js';
import { WorldSetup } from '../model/world-setup.js';
import { Refusal } from '../refusal.js';
import { settingsFor } from '../ruleset/new-world.js';
import { Ruleset, type RulesetDefinition } from '../ruleset/ruleset.js';
import { assertAmong, type Extension } from './extension.js';

const SPELL = 'spell';

function withSpells(definition: RulesetDefinition, spells: Aggregate): RulesetDefinition {
  const aggregates = definition.aggregates.map((each) => (each.kind.name === SPELL ? spells : each));
  return { ...definition, aggregates };
}

/** A world that has nothing but some spells of its own, and rolls no dice. */
function scratchWorld(ruleset: Ruleset, spells: ReadonlyMap<string, Entity>): Simulation {
  const settings = settingsFor(ruleset, { ruleset: ruleset.id });
  if (settings instanceof Refusal) throw new Error(settings.detail);
  const states: States = {
    entry(stream) {
      const spell = kindIn(stream) === SPELL ? spells.get(idIn(stream)) : undefined;
      return ruleset.modelOf(stream).entry(stream, spell ? 1 : 0, spell);
    },
    tagged: () => [],
  };
  const conditions = { setup: new WorldSetup(ruleset, settings), dice: () => 1 };
  return new Simulation(conditions, states, { position: 0, time: 0 }, '2000-01-01T00:00:00.000Z');
}

/**
 * The definition with an extension's spells in its catalogue. They are made by its own DefineSpell and UpdateSpell, in
 * a world that is then thrown away, so they are written as a Judge would write them and held to the same rules.
 */
export function withSpellsOf(definition: RulesetDefinition, { add, replace }: Extension): RulesetDefinition {
  const [added, changes] = [add?.spells ?? [], replace?.spells ?? {}];
  const changed = Object.keys(changes);
  if (added.length + changed.length === 0) return definition;
  const spells = definition.aggregates.find(({ kind }) => kind.name === SPELL);
  if (!spells) throw new Error('It lists spells, and its base has none.');
  const book = spells.catalogue ?? new Map<string, Entity>();
  assertAmong([...book.keys()], changed, 'replace.spells');

  // UpdateSpell changes only a world's own.
  const catalogue = new Map([...book].filter(([id]) => !changed.includes(id)));
  const ruleset = new Ruleset(withSpells(definition, { ...spells, catalogue }));
  const world = scratchWorld(ruleset, book);
  const send = (where: string, name: string, body: object) => {
    const call = readCall(ruleset, OPERATOR, name, body);
    const answer =
      call instanceof Refusal ? call : world.decide(call, { commandId: where, actor: OPERATOR.id });
    if (answer instanceof Refusal) throw new Error(`${where} is refused by ${name}: ${answer.detail}`);
  };
  for (const [spell, fields] of Object.entries(changes))
    send(`replace.spells.${spell}`, 'UpdateSpell', { ...fields, spell, reason: definition.name });
  added.forEach((body, index) => send(`add.spells.${index}`, 'DefineSpell', body));

  const made = [...world.states.changed.values()].flatMap(({ stream, state }) =>
    state && kindIn(stream) === SPELL ? [[state.id, spells.catalogued?.(state) ?? state] as const] : [],
  );
  return withSpells(definition, { ...spells, catalogue: new Map([...book, ...made]) });
}
