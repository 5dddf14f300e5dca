import fc from 'fast-check';
import * as retcons from '../kernel/testing/check-retcon.js';
import { asPlaySteps, type Step } from './random-play.fixture.js';

export const { checkAsIfAlwaysSo, storyOf } = retcons;

export const picks = fc.array(fc.noBias(fc.nat(9999)), { minLength: 3, maxLength: 3 });

export function changeOf(entries: readonly any[], steps: readonly Step[], picked: number[]): any {
  return retcons.changeOf(entries, asPlaySteps(steps), picked);
}
