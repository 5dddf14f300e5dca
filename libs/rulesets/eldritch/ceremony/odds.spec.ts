import { describe, expect, it } from '@jest/globals';
import { player } from '@leyline/kernel/testing';
import { BALBUS, Game, RA_RAMSES } from '../tabletop.fixture.js';

const ASHANTI = { ...RA_RAMSES, name: 'Ashanti', level: 2, abilities: { wis: 9 } };
const THOTH = { ...RA_RAMSES, name: 'Thoth', level: 6, stigma: 3, corruption: 15 };
const ANIMATE_DEAD = { character: 'ra-ramses', spell: 'animate dead' };
const game = () => new Game().with(RA_RAMSES, ASHANTI, THOTH, BALBUS);

describe('the odds of a ceremony', () => {
  it('are those of the die', () => {
    expect(game().odds('PerformCeremony', ANIMATE_DEAD)).toMatchObject({
      target: 8,
      modifiers: [{ source: 'wisdom', value: 2 }],
      needed: 6,
      success: 0.75,
      failure: 0.2,
      botch: 0.05,
      mishap: 0.0125,
    });
  });

  it('count an assistant in: a level gained on 15 or more, and lost on a 1', () => {
    const ashanti = { ...ANIMATE_DEAD, assistants: ['ashanti'] };
    const { success, botch } = game().odds('PerformCeremony', ashanti);
    expect(success).toBeCloseTo(0.3 * 0.8 + 0.65 * 0.75 + 0.05 * 0.7, 12);
    expect(botch).toBe(0.05);
  });

  it.each([
    { pace: 'hasty' },
    { assistants: ['ashanti', 'thoth'] },
    { spell: 'burning sparks', codex: true },
    { interrupted: true, assistants: ['thoth'] },
  ])('agree with trials of %j', (choices) => {
    const body = { ...ANIMATE_DEAD, ...choices };
    const odds: any = game().odds('PerformCeremony', body);
    const results = game().trials('PerformCeremony', body, 1000);
    const share = (holds: (result: any) => boolean) => results.filter(holds).length / results.length;
    expect(odds.success + odds.failure + odds.botch).toBeCloseTo(1, 12);
    for (const outcome of ['success', 'failure', 'botch']) {
      expect(Math.abs(share((result) => result.outcome === outcome) - odds[outcome])).toBeLessThan(0.04);
    }
    expect(Math.abs(share(({ mishap }) => mishap !== null) - odds.mishap)).toBeLessThan(0.04);
  });

  it('warn of what is at stake, but only for the characters of whoever asks', () => {
    const world = game();
    world.send('OfferAssistance', { character: 'thoth', lead: 'ra-ramses' });
    const body = { ...ANIMATE_DEAD, assistants: ['thoth'] };
    const ofThoth = [
      'One more failure stops Thoth until purified.',
      'Thoth gains 1 point of corruption, and so reaches stage 1.',
    ];
    expect(world.odds('PerformCeremony', body).warnings).toEqual(expect.arrayContaining(ofThoth));
    expect(world.odds('PerformCeremony', body, player('ra-ramses')).warnings).toEqual([
      'Ra-Ramses gains 1 point of corruption.',
      'You cannot read the sheet of Thoth, so these odds assume no modifiers of their own.',
      'A botch would leave the chthonic implements too poor for this ceremony.',
      'A mishap would be major.',
    ]);
  });
});

it('warns against a purification with nothing to purify', () => {
  expect(game().odds('PurifyStigma', { character: 'balbus' }).warnings).toEqual([
    'Balbus has no stigma to purify.',
  ]);
  expect(game().odds('PurifyStigma', { character: 'thoth' })).toMatchObject({ success: 1, warnings: [] });
});
