import { ERASED, LABELS, placeholder, placeholderNumber, type Edit, type FreeText } from '../free-text.js';
import { wordKey } from '../words.js';

export const REASON = 'reason';

/** As `sameName` compares: a command may spell a thing's name otherwise than its sheet does. */
const keyOf = (text: string) => wordKey(text) || text;

/**
 * Gives each text about a character a placeholder of its own, the same wherever it stands. Rules find items and
 * spirits by their names, so the history must still replay, and its commands still be decided as they were.
 */
export class Placeholders {
  private readonly names: ReadonlySet<string>;
  private readonly numbers = new Map<string, number>();
  private readonly others: ReadonlySet<string>;

  /**
   * `names` are all that it has had, the last first. `texts` are those of its records. `others` stand in the history
   * of another, as a gift's name does: such a text is theirs too, and stays.
   */
  constructor(
    private readonly character: string,
    names: readonly string[],
    texts: readonly FreeText[],
    others: readonly string[],
  ) {
    this.names = new Set(names.map(keyOf));
    this.others = new Set(others.map(keyOf));
    const own = texts.filter(
      (each) => each.about === character && each.field !== LABELS && this.isErased(each),
    );
    const all = [...names, ...own.map(({ text }) => text)];
    let last = all.reduce((most, text) => Math.max(most, placeholderNumber(text) ?? 0), 0);
    for (const text of all) {
      if (placeholderNumber(text) === undefined && !this.numbers.has(keyOf(text)))
        this.numbers.set(keyOf(text), ++last);
    }
  }

  /** Erases what is about the character. */
  readonly own: Edit = (found) =>
    found.about === this.character && this.isErased(found) ? this.for(found) : found.text;

  /** Also erases what another's command, aimed at the character, says of it, such as the words of a hex. */
  readonly carried: Edit = (found) => {
    const key = keyOf(found.text);
    const isCarried =
      ![LABELS, REASON].includes(found.field) && this.numbers.has(key) && !this.others.has(key);
    return isCarried ? this.for(found) : this.own(found);
  };

  private isErased({ text, field }: FreeText): boolean {
    const key = keyOf(text);
    return [LABELS, REASON].includes(field) || this.names.has(key) || !this.others.has(key);
  }

  private for({ text }: FreeText): string {
    if (placeholderNumber(text) !== undefined) return text;
    const number = this.numbers.get(keyOf(text));
    return number === undefined ? ERASED : placeholder(number);
  }
}
