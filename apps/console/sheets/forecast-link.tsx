import type { CollectionDescription } from '@leyline/client';
import { Telescope } from 'lucide-react';
import { Link } from 'wouter';
import { readsAll, useTable } from '../world/table.js';

export function canForecast(collection: CollectionDescription): boolean {
  return collection.watch.length + collection.turningPoints.length > 0;
}

export function ForecastLink({ collection, id }: { collection: CollectionDescription; id: string }) {
  if (!readsAll(useTable()) || !canForecast(collection)) return null;
  return (
    <Link href={`/forecast/${collection.path}/${id}`} className="button">
      <Telescope aria-hidden /> Forecast
    </Link>
  );
}
