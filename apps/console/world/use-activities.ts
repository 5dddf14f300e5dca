import { useMemo } from 'react';
import { numberAt, textAt } from '../schema/json.js';
import { titleOfCommand } from '../schema/titles.js';
import { useMirror, useTable } from './table.js';

interface Activity {
  readonly id: string;
  readonly command: string;
  readonly startedAt: number;
  readonly completesAt: number;
  readonly characters: string[];
}

/** The soonest to end first. */
export function useActivities(): Activity[] {
  const { ruleset } = useTable();
  const { views } = useMirror('character');
  return useMemo(() => {
    const byId = new Map<string, Activity>();
    for (const { id: character, activity } of views.values()) {
      const id = textAt(activity, 'activityId');
      if (id === undefined) continue;
      const known = byId.get(id) ?? {
        id,
        command: titleOfCommand(ruleset, textAt(activity, 'command') ?? ''),
        startedAt: numberAt(activity, 'startedAt') ?? 0,
        completesAt: numberAt(activity, 'completesAt') ?? 0,
        characters: [],
      };
      known.characters.push(character);
      byId.set(id, known);
    }
    return [...byId.values()].sort((a, b) => a.completesAt - b.completesAt);
  }, [ruleset, views]);
}
