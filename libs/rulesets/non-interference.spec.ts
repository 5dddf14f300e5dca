import { describe, expect, it } from '@jest/globals';
import {
  CHARACTER,
  Simulation,
  HIDDEN_TAG,
  idIn,
  kindIn,
  readCall,
  REFERS_TO,
  Refusal,
  schemaOf,
  type Caller,
  type Entry,
  type Ruleset,
} from '@leyline/kernel';
import { player, type Tabletop } from '@leyline/kernel/testing';
import { castOf, opened, playersCommands, scriptsOf, asPlayer } from './players.fixture.js';
import { PLAYS } from './plays.fixture.js';
import type { Step } from './random-play.fixture.js';

type World = ReadonlyMap<string, Entry>;

const worldOf = (game: Tabletop): World => new Map(game.aggregates().map((entry) => [entry.stream, entry]));

/** Everyone agrees to everything with everyone, and has a level to train for. Each ruleset takes what it knows of this. */
function smoothTheWay(game: Tabletop): void {
  const cast = castOf(game);
  for (const character of cast) {
    game.attempt('UpdateCharacter', { character, levelsEarned: 3, reason: 'Earned' });
    game.attempt('AcceptGifts', { character, from: cast });
    for (const other of cast) {
      game.attempt('GiveConsent', { character, to: other });
      game.attempt('OfferAssistance', { character, lead: other });
      game.attempt('AllowSpells', { character, caster: other });
    }
  }
}

function revealAll(game: Tabletop): void {
  for (const { stream, tags } of game.aggregates())
    if (tags.includes(HIDDEN_TAG)) game.send('RevealPlace', { place: idIn(stream) });
}

/** A step, and the same with `other` in each optional field for a character that it leaves out. */
function variantsOf({ name, body }: Step, other: string, { commands }: Ruleset): Step[] {
  const fields = Object.entries<any>(schemaOf(commands.get(name)!.body).properties).filter(
    ([key, field]) => !(key in body) && (field.items ?? field)[REFERS_TO] === CHARACTER,
  );
  const additions = fields.map(([key, { items }]) => ({ [key]: items ? [other] : other }));
  return [{}, ...additions].map((addition) => ({ name, body: { ...body, ...addition } }));
}

/** In battle magic, all can see that a caster is in the midst of a spell. */
function inPlainSight(now: any, later: any): object {
  if (!('saveVsMagic' in now)) return {};
  const isDelayed = ({ phase }: any) => phase === 'delayed';
  const effects = [
    ...later.effects.filter((each: any) => !isDelayed(each)),
    ...now.effects.filter(isDelayed),
  ];
  return { activity: now.activity, effects };
}

/** Another's sheet as it will be, but for what is public and what it has offered to others. */
function otherSheet(now: any, later: any): object {
  const { name, level, consents, offers, consentsApart, potions } = now;
  return {
    ...later,
    ...inPlainSight(now, later),
    ...{ name, level, consents, consentsApart, offers, potions },
  };
}

/** One's own sheet, out of any hidden place and with other things behind its unidentified items. */
function ownSheet(now: any, isHidden: (place: string) => boolean): object {
  const disguised = (item: any) =>
    item.known === 'nothing'
      ? {
          ...item,
          tradition: 'runic',
          knowledge: 'theology',
          trinket: undefined,
          talisman: { bonus: 3, types: ['healing'] },
        }
      : item;
  return {
    ...now,
    ...(now.residence && isHidden(now.residence.place) && { residence: null }),
    ...(now.holdings && { holdings: { ...now.holdings, held: now.holdings.held.map(disguised) } }),
  };
}

/** A world that looks to the player of `character` just as `now` does, with its secrets taken from `later`. */
function twinOf(now: World, later: World, character: string, { rules }: Tabletop): World {
  const sensed = (now.get(`${CHARACTER}/${character}`)?.state as any)?.attunement?.place;
  const isHidden = (place: string) =>
    place !== sensed && now.get(`place/${place}`)?.tags.includes(HIDDEN_TAG) === true;
  const twin = new Map<string, Entry>();
  for (const [stream, entry] of now) {
    const model = rules.ruleset.modelOf(stream);
    const [kind, id, other] = [kindIn(stream), idIn(stream), later.get(stream)];
    const isSecret = model.audience.readers === 'judge' ? kind !== 'activity' && id !== sensed : isHidden(id);
    const isRevealed = other?.state && model.canHide && !other.tags.includes(HIDDEN_TAG);
    let state: any = isSecret && !isRevealed ? other?.state : entry.state;
    if (kind === CHARACTER)
      state = id === character ? ownSheet(state, isHidden) : otherSheet(state, other?.state ?? state);
    twin.set(stream, model.entry(stream, entry.version, state));
  }
  return twin;
}

/** What a caller can learn for nothing: the odds, and the refusal of the command itself. */
function answers(game: Tabletop, world: World, time: number, { name, body }: Step, caller: Caller) {
  const { setup, dice } = game;
  const ask = (way: 'askOdds' | 'decide') => {
    const call = readCall(setup.ruleset, caller, name, body);
    if (call instanceof Refusal) return call;
    const states = {
      entry: (stream: string) =>
        world.get(stream) ?? setup.ruleset.modelOf(stream).entry(stream, 0, undefined),
      tagged: (tag: string) =>
        [...world.values()].filter(({ tags }) => tags.includes(tag)).map(({ stream }) => stream),
    };
    const simulation = new Simulation(
      { setup, dice },
      states,
      { position: 0, time },
      '2000-01-01T00:00:00.000Z',
    );
    return simulation[way](call, { commandId: 'probe', actor: caller.id });
  };
  const answer = ask('decide');
  return { odds: ask('askOdds'), refusal: answer instanceof Refusal ? answer : null };
}

/** Who cannot take part, which is all that consent shows. */
function hindered({ refusal }: ReturnType<typeof answers>): string | undefined {
  return /^(.*) cannot .* Their player or the Judge can see why\.$/.exec(refusal?.detail ?? '')?.[1];
}

describe.each(PLAYS.map(({ ruleset }) => [ruleset.id, ruleset] as const))('in %s', (_, ruleset) => {
  it('a player has the same odds and refusals in worlds that differ only in what they may not read', () => {
    const commands = playersCommands(ruleset);
    const neverAccepted = new Set(commands);
    scriptsOf(ruleset, 120, ['instant', 'clocked']).forEach((script) => {
      // Past the first few games, only as many as it takes to see each command accepted.
      const isWanted = (name: string) =>
        script.number < 8 ? commands.includes(name) : neverAccepted.has(name);
      if (!script.steps.some(({ name }) => isWanted(name))) return;
      const game = opened(ruleset, script);
      if (script.number % 3 > 0) smoothTheWay(game);
      if (script.number % 4 === 3) revealAll(game);
      const moments = script.steps.map((step) => {
        const moment = { step, time: game.time, world: worldOf(game) };
        game.attempt(step.name, step.body);
        return moment;
      });
      moments.forEach(({ step, time, world }, at) => {
        if (!isWanted(step.name)) return;
        const { character } = step.body;
        const others = castOf(game).filter((id) => id !== character);
        const later = moments[at + (at % 2 ? 10 : 40)]?.world ?? worldOf(game);
        // A later sheet may name what has yet to be made. The player's own acts are still to come.
        const toCome = [...later].filter(([, { state }]: any) => state?.participants?.[0] !== character);
        const now = new Map([...toCome, ...world]);
        const worlds = [now, twinOf(now, later, character, game)];
        for (const probe of variantsOf(asPlayer(step), others[at % others.length], ruleset)) {
          const [truly, inTwin] = worlds.map((each) => answers(game, each, time, probe, player(character)));
          if (!truly.refusal) neverAccepted.delete(step.name);
          if (hindered(truly) === hindered(inTwin)) expect({ probe, ...inTwin }).toEqual({ probe, ...truly });
        }
      });
    });
    expect([...neverAccepted]).toEqual([]);
  }, 120_000);
});
