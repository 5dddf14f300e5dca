import {
  BookOpen,
  Compass,
  Dices,
  Gem,
  History,
  Hourglass,
  KeyRound,
  MapPin,
  Scale,
  ScrollText,
  Settings,
  Telescope,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { mainAct } from '../world/main-act.js';
import { commandsAt, isJudge, readsAll, useTable, type Table } from '../world/table.js';

type Stop = readonly [href: string, label: string, Icon: LucideIcon];

const ICONS = new Map([
  ['character', Users],
  ['place', MapPin],
  ['spell', BookOpen],
]);

function stopsAt(table: Table): Stop[] {
  const act = mainAct(table);
  const lists = table.ruleset.collections.map(({ path, kind, title }): Stop => [
    `/${path}`,
    title,
    ICONS.get(kind) ?? Gem,
  ]);
  const stops: (Stop | false | undefined)[] = [
    ['/', 'World', Compass],
    act && [act.href, act.label, Dices],
    ...lists,
    commandsAt(table).length > 0 && ['/commands', 'Commands', ScrollText],
    isJudge(table) && ['/time', 'Time', Hourglass],
    ['/history', 'History', History],
    readsAll(table) && ['/forecast', 'Forecast', Telescope],
    isJudge(table) && ['/players', 'Players', KeyRound],
    isJudge(table) ? ['/settings', 'Settings', Settings] : ['/settings', 'House rules', Scale],
  ];
  return stops.filter((stop) => !!stop);
}

export function Navigation() {
  const stops = stopsAt(useTable());
  // Corrections are reached from the history, and have no stop of their own.
  const location = useLocation()[0].replace(/^\/corrections/, '/history');
  const [current] = stops.find(([href]) => href === location || location.startsWith(`${href}/`)) ?? [];
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone the bar scrolls sideways.
    const link = bar.current?.querySelector<HTMLElement>('[aria-current]');
    if (link) bar.current?.scrollTo({ left: link.offsetLeft - (innerWidth - link.offsetWidth) / 2 });
  }, [current]);
  return (
    <nav ref={bar} aria-label="Screens">
      {stops.map(([href, label, Icon]) => (
        <Link key={href} href={href} aria-current={href === current ? 'page' : undefined}>
          <Icon aria-hidden />
          {label}
        </Link>
      ))}
    </nav>
  );
}
