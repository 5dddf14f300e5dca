import { isRefusal, type World } from '@leyline/client';
import { RA_RAMSES } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { BARROW } from '../api/barrow.fixture.js';
import type { Chance } from '../faults/chance.fixture.js';

export const CHARACTERS = ['ann', 'bo', 'cy', 'di'];
const PLACES = ['barrow', 'crypt', 'dell'];
const reason = 'Chance';

/** Sends commands of every kind that can change a view, and counts those that were accepted. */
export class RandomPlay {
  readonly accepted: Record<string, number> = {};
  private readonly sent: { commandId: string; name: string; body: object }[] = [];

  constructor(
    private readonly judge: World,
    private readonly chance: Chance,
  ) {}

  async step(): Promise<void> {
    for (;;) {
      const [name, body] = this.chance.pick(this.moves());
      const reply = await this.judge.attempt(name, body);
      if (isRefusal(reply, 'invalid-request') && name !== 'Retcon') throw reply;
      if (isRefusal(reply)) continue;
      this.accepted[name] = (this.accepted[name] ?? 0) + 1;
      if (!/Undo|Retcon|Erase/.test(name)) this.sent.push({ commandId: reply.commandId, name, body });
      return;
    }
  }

  private moves(): [string, object][] {
    const { chance, sent } = this;
    const [character, place] = [chance.pick(CHARACTERS), chance.pick(PLACES)];
    const hidden = chance.below(2) === 0;
    const title = `Title ${chance.below(100)}`;
    const modifiers = [{ min: 3, max: 18, modifier: chance.below(4) }];
    const moves: [string, object][] = [
      ['CreateCharacter', { ...RA_RAMSES, id: character, name: title }],
      ['CreatePlace', { ...BARROW, id: place, name: title, hidden }],
      ['Reside', { character, place }],
      ['RevealPlace', { place }],
      ['UpdatePlace', { place, hidden, name: title, reason }],
      ['UpdateCharacter', { character, level: 1 + chance.below(12), reason }],
      ['AdjustCorruption', { character, points: 1 + chance.below(9), reason }],
      ['AdvanceTime', { by: { days: 1 + chance.below(90) } }],
      ['AmendRules', { tables: { 'ability-modifiers': modifiers }, reason }],
    ];
    if (sent.length === 0) return moves;
    const [recent, any] = [chance.pick(sent.slice(-3)), chance.pick(sent)];
    const again = moves.find(([name]) => name === any.name)![1];
    const retcon = (change: object): [string, object] => [
      'Retcon',
      { changes: [change], dropRefused: true, reason },
    ];
    return [
      ...moves,
      ['UndoCommand', { commandId: recent.commandId, reason }],
      ['UndoCommand', { commandId: sent.at(-1)!.commandId, reason }],
      ...(sent.length > 25 ? [['EraseCharacter', { character, reason }] as [string, object]] : []),
      retcon({ commandId: any.commandId, drop: true }),
      retcon({ commandId: any.commandId, body: again }),
    ];
  }
}
