import type { Json } from '@leyline/client';
import { isList, isRecord, loadDice } from '../kernel.js';
import type { Recorded, Records } from './records.js';

const WORLD_STREAM = 'world';
const MOST_PROBLEMS = 100;

/** The stretch of a history whose dice have one seed. */
export interface Era {
  readonly firstPosition: number;
  readonly commitment: string;
  state: 'sealed' | 'matches' | 'differs';
  /** How many were thrown in it, and neither given nor kept. */
  dice: number;
}

interface Finding {
  readonly code: 'false-seed' | 'false-die' | 'missing-commitment' | 'log-broken';
  readonly position?: number;
  readonly detail: string;
}

export interface DiceReport {
  /** Something could be checked, and nothing was wrong. */
  readonly ok: boolean;
  readonly checked: number;
  /** Their seed is not revealed, or is false. */
  readonly unchecked: number;
  readonly given: number;
  /** A retcon kept them, and each shows what it showed where it was first recorded. */
  readonly kept: number;
  /** A retcon kept them from an event whose dice the reader may not see. */
  readonly keptUnseen: number;
  readonly seeds: readonly Era[];
  readonly problems: readonly Finding[];
}

/** Holds each seed to its commitment and each die to its seed, and takes the server's word for neither. */
class DiceCheck {
  readonly eras: Era[] = [];
  readonly problems: Finding[] = [];
  given = 0;
  kept = 0;
  /** By a position, the events that have kept dice from it and are still to be held to it. */
  readonly keepers = new Map<number, Recorded[]>();
  private readonly seeds = new Map<Era, string>();
  private position = 0;

  constructor(private readonly kernel: Awaited<ReturnType<typeof loadDice>>) {}

  readSeed({ position, stream, type, data }: Recorded): void {
    if (stream !== WORLD_STREAM) return;
    // It ends the latest era, whichever one it claims to end.
    if (type === 'SeedRevealed') {
      this.unseal(this.eras.at(-1), data, position);
      this.unsealEach(isList(data.replaced) ? data.replaced.filter(isRecord) : [], position);
    }
    const { seedCommitment: commitment } = data;
    if (typeof commitment === 'string')
      this.eras.push({ firstPosition: position, commitment, state: 'sealed', dice: 0 });
  }

  unsealEach(seeds: readonly Json[], position?: number): void {
    for (const seed of seeds) {
      const era = this.eras.find(({ firstPosition }) => firstPosition === seed.firstPosition);
      this.unseal(era, seed, position);
    }
  }

  private unseal(era: Era | undefined, { seed, salt }: Json, position?: number): void {
    if (!era) {
      this.find('missing-commitment', position, 'a seed comes with no commitment before it');
      return;
    }
    const isText = typeof seed === 'string' && typeof salt === 'string';
    // With a line feed in the salt, one commitment could be opened as more than one seed.
    const matches =
      isText && !salt.includes('\n') && this.kernel.seedCommitment(seed, salt) === era.commitment;
    if (era.state !== 'differs') era.state = matches ? 'matches' : 'differs';
    if (matches) this.seeds.set(era, seed);
    else
      this.find(
        'false-seed',
        position,
        `the seed is not the one committed to at position ${era.firstPosition}`,
      );
  }

  readDice(event: Recorded): void {
    const { position, stream, data } = event;
    if (position <= this.position) this.find('log-broken', position, 'the events are out of order');
    this.position = position;
    const dice = this.kernel.diceIn(data);
    if (dice.length === 0) {
      const isSound = data.dice === undefined || (isList(data.dice) && data.dice.length === 0);
      if (!isSound) this.find('log-broken', position, 'the dice cannot be read');
      return;
    }
    const era = this.eras.findLast(({ firstPosition }) => firstPosition <= position);
    if (!era) {
      this.find('missing-commitment', position, 'dice come with no commitment before them');
      return;
    }
    era.dice += dice.filter(this.kernel.isThrown).length;
    this.given += dice.filter(({ given, keptFrom }) => given && keptFrom === undefined).length;
    for (const from of this.kernel.keptFromIn(data)) {
      const brief = { ...event, data: { dice, ...('retold' in data && { retold: {} }) } };
      this.keepers.set(from, [...(this.keepers.get(from) ?? []), brief]);
    }
    const seed = this.seeds.get(era);
    if (seed === undefined) return;
    for (const { purpose, face } of this.kernel.falseDice(event, this.kernel.seededDice(seed))) {
      this.find(
        'false-die',
        position,
        `the ${purpose} die of ${stream} shows ${face}, which the seed does not give`,
      );
    }
  }

  /** How many dice are still to be held to the event at a position. */
  keptFrom(from: number): number {
    const dice = (this.keepers.get(from) ?? []).flatMap(({ data }) => this.kernel.diceIn(data));
    return dice.filter(({ keptFrom }) => keptFrom === from).length;
  }

  /** The source has been held to its own seed already, whichever seed was in use at the retcon. */
  readSource(from: number, source: Recorded | undefined): void {
    this.kept += this.keptFrom(from);
    for (const event of this.keepers.get(from) ?? []) {
      for (const { purpose, face } of this.kernel.falselyKept(event, from, source)) {
        const what = `the ${purpose} die of ${event.stream} shows ${face}, which was not thrown at position ${from}`;
        this.find('false-die', event.position, what);
        this.kept--;
      }
    }
    this.keepers.delete(from);
  }

  find(code: Finding['code'], position: number | undefined, what: string): void {
    const detail = `${position === undefined ? 'In this history' : `At position ${position}`}, ${what}.`;
    if (this.problems.length < MOST_PROBLEMS) this.problems.push({ code, position, detail });
  }
}

/** Returns how many were kept from dice that are out of sight. */
async function checkKept(check: DiceCheck, records: Records): Promise<number> {
  if (check.keepers.size === 0) return 0;
  for await (const event of records.events())
    if ('dice' in event.data) check.readSource(event.position, event);
  if (records.isWhole) for (const from of check.keepers.keys()) check.readSource(from, undefined);
  return [...check.keepers.keys()].reduce((sum, from) => sum + check.keptFrom(from), 0);
}

/** `noted` are commitments that the player wrote down earlier, which the history must still have. */
export async function checkDice(records: Records, noted: readonly string[]): Promise<DiceReport> {
  const check = new DiceCheck(await loadDice());
  const { eras, problems } = check;
  for await (const event of records.events(WORLD_STREAM)) check.readSeed(event);
  check.unsealEach(records.seeds);
  for (const commitment of noted.filter((each) => !eras.some((era) => era.commitment === each))) {
    check.find('missing-commitment', undefined, `nothing commits to ${commitment}`);
  }
  for await (const event of records.events()) check.readDice(event);
  const keptUnseen = await checkKept(check, records);

  const diceOf = (some: readonly Era[]) => some.reduce((sum, { dice }) => sum + dice, 0);
  const checked = diceOf(eras.filter(({ state }) => state === 'matches'));
  const ok = checked > 0 && problems.length === 0;
  const { given, kept } = check;
  return { ok, checked, unchecked: diceOf(eras) - checked, given, kept, keptUnseen, seeds: eras, problems };
}
