import { because, counted, type Telling } from '@leyline/kernel';
import { fromCause } from '../causes.js';
import { Spell } from '../spells/spell.js';
import type { CeremonyReport, StigmaChange } from './events.js';

const VERBS = { success: 'performed', failure: 'failed at', botch: 'botched' } as const;

export function tellCeremony(report: CeremonyReport, words: Telling): string {
  const { outcome, spell, pace, assistants, roll, needed, effectLevel, storing } = report;
  const act = `${pace === 'regular' ? 'the' : `a ${pace}`} ceremony of ${words.name(Spell, spell)}${storing ? ' over a trinket' : ''}`;
  if (roll === null) return `${words.subject} was interrupted in ${act}, and so botched it.`;
  const help = assistants.length > 0 ? ` with ${counted(assistants.length, 'assistant')}` : '';
  const level = outcome === 'success' && !storing ? ` at level ${effectLevel}` : '';
  return `${words.subject} ${VERBS[outcome]} ${act}${level}${help}, rolling ${roll} against ${needed}.`;
}

export function tellStigma({ change, total, cause, spell, reason }: StigmaChange, words: Telling): string {
  const { subject } = words;
  if (cause === 'creation') return `${subject} began with ${total} stigma.`;
  if (cause === 'purification') return `${subject} was purified of ${Math.abs(change)} stigma.`;
  const source =
    spell === undefined ? fromCause(cause) || ' by the Judge’s word' : ` from ${words.name(Spell, spell)}`;
  return `${subject} ${change > 0 ? 'gained' : 'lost'} ${Math.abs(change)} stigma${source}${because(reason)}, and had ${total}.`;
}
