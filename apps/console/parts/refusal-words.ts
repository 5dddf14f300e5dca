import type { Refusal } from '@leyline/client';
import { inWords, plain } from '../schema/words.js';

type Rewording = (detail: string) => string;

const replacing =
  (part: RegExp, words: string): Rewording =>
  (detail) =>
    detail.replace(part, words);

/** It may begin with a path. */
function faultInWords(sentence: string): string {
  return plain(sentence.replace(/^[a-z][\w.]*(?= )/, (path) => inWords(path.replaceAll('.', ' '))));
}

/** The rules refuse in the game's words. These are Leyline's own refusals, which tell a programmer of ids, paths and headers. */
const REWORDINGS = new Map<string, Rewording>([
  [
    'invalid-request',
    (detail) =>
      detail
        .split(/(?<=\.) /)
        .map(faultInWords)
        .join(' '),
  ],
  [
    'not-found',
    replacing(/There is no ([\w ]+) ".*"\. Check the id\.$/s, 'There is no such $1, or not any more.'),
  ],
  [
    'already-exists',
    (detail) =>
      detail
        .replace(
          /There is already (an? \w+) ".*"\. Choose another id\.$/,
          'There is already $1 with that short name. Choose another.',
        )
        .replace(
          /The id ".*" would tell players of the hidden (\w+) .*/,
          'That name would tell players of a hidden $1. Give it a short name of its own.',
        )
        .replace(/name or id\.$/, 'name or short name.'),
  ],
  ['no-journal', replacing(/^The command \S+ \(.*?\)/, 'One of the commands that this reaches')],
  ['cannot-undo', replacing(/\bretcon\b/g, 'correction')],
  ['too-large', replacing(/\bretcon\b/g, 'correction')],
  ['internal-error', replacing(/ at time \d+/, '')],
  ['unavailable', replacing(/; send a write with .*/, ': nothing is recorded twice.')],
  ['read-model-behind', () => 'The sheets have not yet caught up with the latest events. Try again.'],
]);

/** Why Leyline said no, for someone at the table. */
export function reasonFor({ code, detail }: Pick<Refusal, 'code' | 'detail'>): string {
  return REWORDINGS.get(code)?.(detail) ?? detail;
}
