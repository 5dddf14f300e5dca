import { Game } from '../../../tabletop.fixture.js';

const CASTER = { name: 'caster', kind: 'spellcaster', level: 14, alignment: 'neutral', hitPoints: 40 };
const SUBJECT = {
  kind: 'spellcaster',
  level: 3,
  alignment: 'neutral',
  hitPoints: 42,
  repertoire: ['counterspell'],
};

const faces = (face: number) => Array<number>(30).fill(face);
export const SAVED = { save: faces(20) };

/** For a sheet whose later saves, which no command rolls, must go one way. The first is always the command's. */
export const savesOn = (target: number) => ({
  saves: { paralysis: target, death: target, blast: target, staffs: target, spells: target },
});

/** A `caster` of level 14, and subjects by id. By default there is one, `subject`: a human of level 3, with 42 hit points. */
export class Trial extends Game {
  private readonly subjects: string[];

  constructor(subjects: Record<string, object> = { subject: {} }, caster: object = {}, choices: object = {}) {
    super(choices);
    this.subjects = Object.keys(subjects);
    this.with({ ...CASTER, ...caster });
    for (const [name, sheet] of Object.entries(subjects)) this.with({ ...SUBJECT, name, ...sheet });
  }

  /** The spell takes effect at level 9 on every subject, each of whom fails its save, unless `more` says otherwise. */
  work(spell: string, { rolls, ...more }: Record<string, any> = {}): any {
    const body = { spell, level: 9, subjects: this.subjects, ...more, rolls: { save: faces(1), ...rolls } };
    return this.act('ApplySpell', 'caster', body);
  }

  /** The ids of those whom the spell affects. */
  affectedBy(spell: string, more: Record<string, any> = {}): string[] {
    return this.work(spell, more).subjects.flatMap(({ character, affected }: any) =>
      affected ? character : [],
    );
  }

  hitPoints(id = 'subject'): number {
    return this.sheet(id).hitPoints;
  }

  override conditions(id = 'subject'): string[] {
    return super.conditions(id);
  }

  /** Deals damage of these types, and gives the hit points that it took. */
  hurt(points: number, by: string[] = [], id = 'subject'): number {
    return 0 - this.rule('AdjustHitPoints', id, { points: -points, by }).change;
  }

  kill(id = 'subject'): this {
    this.rule('ImposeCondition', id, { kind: 'dead' });
    return this;
  }

  /** Whether a condition is there a second before so many have passed, and gone once they have. */
  lasts(kind: string, seconds: number, id = 'subject'): boolean {
    this.advance(seconds - 1);
    const wasThere = this.conditions(id).includes(kind);
    this.advance(1);
    return wasThere && !this.conditions(id).includes(kind);
  }

  /** Why a subject cannot cast a spell now, or null if it can. */
  barred(id = 'subject'): string | null {
    const odds = this.askOdds('CastSpell', { character: id, spell: 'counterspell' });
    return 'success' in odds ? null : String(odds.code);
  }
}
