import type { ReactNode } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { collectionOf, useTable } from '../world/table.js';
import { CalendarScreen } from './calendar-screen.js';
import { RulesScreen } from './rules-screen.js';
import { sectionsAt } from './sections.js';
import { definingAt, SpellCopyScreen, SpellsScreen } from './spells-screen.js';
import { TableScreen } from './table-screen.js';
import { WebhooksScreen } from './webhooks-screen.js';
import { WorldScreen } from './world-screen.js';

/** `children` stand in for a section that does not exist, or not for this seat. */
export function SettingsScreens({ children }: { children: ReactNode }) {
  const table = useTable();
  const [location] = useLocation();
  const [spells, define] = [collectionOf(table, 'spell'), definingAt(table)];
  if (location === '/settings') return <Redirect to="/settings/rules" replace />;
  if (!sectionsAt(table).some(([href]) => location.startsWith(href))) return children;
  return (
    <Switch>
      <Route path="/settings/rules" component={RulesScreen} />
      <Route path="/settings/rules/:id">
        {({ id }) => {
          const [inForce, book] = [table.rules, table.ruleset].map(({ tables }) =>
            tables.find((each) => each.id === id),
          );
          return inForce && book ? <TableScreen book={book} inForce={inForce.rows} /> : children;
        }}
      </Route>
      <Route path="/settings/calendar" component={CalendarScreen} />
      {spells && <Route path="/settings/spells">{() => <SpellsScreen spells={spells} />}</Route>}
      {define && (
        <Route path="/settings/spells/like/:id">
          {({ id }) => <SpellCopyScreen define={define} id={id} />}
        </Route>
      )}
      <Route path="/settings/webhooks" component={WebhooksScreen} />
      <Route path="/settings/world" component={WorldScreen} />
      <Route>{children}</Route>
    </Switch>
  );
}
