import { AnyCharacter, type Ruleset } from '@leyline/kernel';
import { JUDGE, Tabletop } from '@leyline/kernel/testing';

export const REASON = 'The Judge says so';

/** Shorthand for examples in which each step names its character. */
export class Party extends Tabletop {
  with(...sheets: object[]): this {
    for (const sheet of sheets) this.send('CreateCharacter', sheet);
    return this;
  }

  /** The result of a command that must be accepted. */
  act(name: string, character: string, body: object = {}, caller = JUDGE): any {
    return this.send(name, { character, ...body }, caller).result;
  }

  /** The code of a command that must be refused. */
  refused(name: string, character: string, body: object = {}, caller = JUDGE): string {
    return this.refusal(name, { character, ...body }, caller).code;
  }

  update(character: string, changes: object): this {
    this.act('UpdateCharacter', character, { reason: REASON, ...changes });
    return this;
  }

  sheet(id: string, caller = JUDGE): any {
    return this.view(AnyCharacter, id, caller);
  }

  /** The data of each event of a type. */
  recorded(type: string): any[] {
    return this.log.filter((event) => event.type === type).map(({ data }) => data);
  }
}

/** Shorthand for examples in which the hero acts, unless a body names another. */
export class Solo extends Tabletop {
  constructor(
    ruleset: Ruleset,
    private readonly hero: string,
    choices: object,
  ) {
    super(ruleset, choices);
  }

  act(name: string, body: object = {}, caller = JUDGE): any {
    return this.send(name, { character: this.hero, ...body }, caller).result;
  }

  refused(name: string, body: object = {}, caller = JUDGE): string {
    return this.refusal(name, { character: this.hero, ...body }, caller).code;
  }

  after(span: unknown): any {
    this.advance(span);
    return this.sheet();
  }

  sheet(id = this.hero, caller = JUDGE): any {
    return this.view(AnyCharacter, id, caller);
  }
}
