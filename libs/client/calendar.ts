export interface Calendar {
  readonly daysPerWeek: number;
  readonly daysPerMonth: number;
  readonly daysPerSeason: number;
  readonly daysPerYear: number;
  readonly months?: readonly { readonly name: string; readonly days: number }[];
  readonly weekdays?: readonly string[];
  readonly firstYear?: number;
  readonly era?: string;
}

export interface GameDate {
  readonly year: number;
  readonly season: number;
  readonly month: number;
  readonly day: number;
  readonly clock: string;
  readonly monthName?: string;
  readonly weekday?: string;
  readonly era?: string;
}

const DAY = 86_400;

/** The date of any `time` in an event or a view, as the server would give it. The client shares no code with that. */
export function dateAt(time: number, calendar: Calendar): GameDate {
  const { daysPerYear, daysPerSeason, daysPerMonth, months, weekdays, firstYear = 1, era } = calendar;
  const days = Math.floor(time / DAY);
  const lengthOf = (month: number) => months?.[month - 1]?.days ?? daysPerMonth;
  let [month, day] = [1, (days % daysPerYear) + 1];
  for (; day > lengthOf(month); month++) day -= lengthOf(month);
  const lastSeason = Math.max(1, Math.floor(daysPerYear / daysPerSeason));
  return {
    year: Math.floor(days / daysPerYear) + firstYear,
    season: Math.min(lastSeason, Math.floor((days % daysPerYear) / daysPerSeason) + 1),
    month,
    day,
    clock: new Date((time % DAY) * 1000).toISOString().slice(11, 19),
    ...(months && { monthName: months[month - 1]?.name }),
    ...(weekdays && { weekday: weekdays[days % weekdays.length] }),
    ...(era !== undefined && { era }),
  };
}
