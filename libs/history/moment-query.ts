import { Optional } from '@leyline/kernel';
import { ReadQuery, wholeText } from '@leyline/platform';

export const AT_POSITION = 'As was believed just after this event, and the rest of its command';
export const AT_TIME = 'After all that had happened by this game time, in the corrected past';

export class MomentQuery extends ReadQuery {
  @Optional(wholeText(0), AT_POSITION) atPosition?: number;
  @Optional(wholeText(0), AT_TIME) atTime?: number;
}
