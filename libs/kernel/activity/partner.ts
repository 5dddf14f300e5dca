import { plays } from '../caller.js';
import type { RuleContext } from '../model/rule-context.js';
import { refuse, type Refusal } from '../refusal.js';
import { AnyCharacter, checkInPlay } from './participation.js';

/** What an act asks of a character who is drawn into it. Both checks may read the whole sheet. */
export interface PartnerChecks {
  /** Refuses unless the character's player has agreed. It is not asked about the caller's own. */
  consent?(): Refusal | undefined;
  hindrance?(): Refusal | undefined;
  /** For a caller who may not know what the hindrance is: the code, and what the character cannot do. */
  readonly code?: string;
  readonly task?: string;
}

/** Consent shows whether a character can take part in the act that is asked, and never why not. */
export function checkPartner(id: string, part: PartnerChecks, world: RuleContext): Refusal | undefined {
  return world.disclose(() => {
    const partner = world.get(AnyCharacter, id);
    const hindrance = () => part.hindrance?.() ?? checkInPlay(partner);
    if (plays(world.caller, id)) return hindrance();
    const { code = 'cannot-take-part', task = 'take part' } = part;
    const detail = `${partner.name} cannot ${task}. Their player or the Judge can see why.`;
    return part.consent?.() ?? (hindrance() && refuse(code, detail));
  });
}
