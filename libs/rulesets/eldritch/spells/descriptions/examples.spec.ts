import { describe, expect, it } from '@jest/globals';
import { report } from './casting.fixture.js';
import { figureIn } from './index.js';

describe('the worked examples of the spell descriptions', () => {
  it('gives the fighter +16 against a phantasmal fireball', () => {
    expect(report('phantasmal-force', 3).illusion).toEqual({
      missingSenses: ['sound', 'smell', 'texture', 'temperature'],
      saveBonus: 16,
    });
  });

  it('wrecks the Red Viper with a capsizing wave', () => {
    const underSail = report('capsizing-wave', 11, { option: '60', rolls: { effect: [3] } });
    expect(underSail.range?.feet).toBe(150);
    expect(figureIn(underSail, 'Seafaring throw needed')).toBe(15);
    expect(figureIn(underSail, 'Seafaring bonus of a master mariner')).toBe(5);
    expect(figureIn(underSail, 'structural damage, halved by steering through')).toBe(70);
    expect(underSail.figures).toContainEqual({
      name: 'rounds for a wrecked ship to sink',
      value: null,
      dice: '1d10',
    });
    expect(underSail).toMatchObject({ save: { versus: 'blast' }, damage: { formula: '1d6' } });
    expect(figureIn(report('capsizing-wave', 11, { option: '150' }), 'Seafaring throw needed')).toBe(5);
  });

  it('gives Ixubix two special abilities', () => {
    expect(figureIn(report('conjure-cacodemon-spawn', 1), 'special abilities')).toBe(2);
  });

  it('takes 15% from a 14th-level caster’s chance of insanity', () => {
    const chance = (level: number) =>
      figureIn(report('contact-other-sphere', level, { option: '12' }), 'percent chance of insanity');
    expect([chance(11), chance(14)]).toEqual([50, 35]);
  });

  it('lets Baldur fling a catapult of 120 stone for 8d6', () => {
    const flung = report('force-of-impetus', 9, { option: 'from 120 stone' });
    expect(flung).toMatchObject({ targets: 9, damage: { formula: '8d6' }, area: { radius: 15 } });
    expect(figureIn(flung, 'most stone for each of several')).toBe(18);
    expect(figureIn(flung, 'most stone for one alone')).toBe(162);
    expect(figureIn(flung, 'damage to a point of structural damage')).toBe(5);
  });

  it('lets Arwen make 13 Hit Dice of bugbears forget', () => {
    expect(figureIn(report('forgetfulness', 9, { rolls: { effect: [6, 4, 3] } }), 'Hit Dice affected')).toBe(
      13,
    );
  });

  it('heals five in an 11th-level caster’s circle', () => {
    expect(report('healing-circle', 11).targets).toBe(5);
  });

  it('bridges Quintus’s river with ice 4 inches thick', () => {
    const sheet = report('ice-sheet', 9, { option: '4 inches' });
    expect(sheet.area?.squareFeet).toBe(90 * 500);
    expect(figureIn(sheet, 'chance in 6 a round to break through, for each size too large')).toBe(1);
  });

  it('adds 11 to Ra-Ramses’s Mortal Wounds roll, and leaves him 1 hit point', () => {
    expect(figureIn(report('necromantic-invulnerability', 11), 'modifier to the Mortal Wounds roll')).toBe(
      11,
    );
  });

  it('restores Athelstan within 30 days, with two side effects', () => {
    const restored = report('restore-semblance-of-life', 14, { rolls: { effect: [1, 2] } });
    expect(restored.figures.map(({ value }) => value)).toEqual([30, 1, 2]);
    expect(figureIn(report('restore-semblance-of-life', 9), 'most days dead')).toBe(10);
  });

  it('gives Quintus’s spellward six layers of 1d4, and halves 21 damage to 10', () => {
    expect(report('spellward', 6).figures).toMatchObject([{ value: 6 }, { dice: '1d4' }, {}]);
    const { damage } = report('starfall', 5, { rolls: { damage: [5, 4, 4, 4, 4] } });
    expect(damage?.amounts).toEqual([{ points: 21, onSave: 10 }]);
  });

  it('meets a 14th-level starfall of 50 with a zone of 11 layers', () => {
    const zone = report('spellwarded-zone', 11);
    expect(zone.area?.diameter).toBe(20);
    expect(figureIn(zone, 'layers')).toBe(11);
    expect(figureIn(zone, 'layers spent on a save')).toBe(1);
    expect(figureIn(zone, 'points of damage that spend a layer')).toBe(5);
    const damage = [...Array(8).fill(4), ...Array(6).fill(3)];
    expect(report('starfall', 14, { rolls: { damage } })).toMatchObject({
      area: { diameter: 20 },
      damage: { formula: '14d6', amounts: [{ points: 50, onSave: 25 }] },
    });
  });
});
