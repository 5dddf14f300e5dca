import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Page } from '../parts/page.js';
import { collectionOf, isJudge, useTable, type Table } from '../world/table.js';

type Section = readonly [href: string, label: string];

/** Everyone may read the rules that they play by. The rest is the Judge's. */
export function sectionsAt(table: Table): Section[] {
  const sections: (Section | false | undefined)[] = [
    ['/settings/rules', 'Rules'],
    ['/settings/calendar', 'Calendar'],
    collectionOf(table, 'spell') && ['/settings/spells', 'Own spells'],
    isJudge(table) && ['/settings/webhooks', 'Webhooks'],
    isJudge(table) && ['/settings/world', 'This world'],
  ];
  return sections.filter((section) => !!section);
}

interface SettingsPageProps {
  readonly title: string;
  readonly lead: ReactNode;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function SettingsPage({ children, ...head }: SettingsPageProps) {
  const [location] = useLocation();
  const sections = sectionsAt(useTable());
  return (
    <Page {...head}>
      <nav className="sections" aria-label="Sections">
        {sections.map(([href, label]) => (
          <Link key={href} href={href} aria-current={location.startsWith(href) ? 'page' : undefined}>
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </Page>
  );
}
