import type { JournalEntry } from '@leyline/kernel';
import { databaseGauge, progressOf, type KnownWorld } from '@leyline/platform';
import { Database, runningJobs } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { Counter, exponentialBuckets, Histogram, Registry } from 'prom-client';
import type { PendingCommit } from './pending/pending-commit.js';

@Injectable()
export class EngineMetrics {
  readonly conflicts: Counter;
  private readonly commands: Counter<'command' | 'outcome'>;
  private readonly latency: Histogram;
  private readonly commitSize: Histogram;
  private readonly events: Counter;

  constructor(registry: Registry, database: Database) {
    const registers = [registry];
    this.commands = new Counter({
      name: 'leyline_commands_total',
      help: 'Commands answered, by outcome: accepted, a refusal’s code, or error',
      labelNames: ['command', 'outcome'],
      registers,
    });
    this.latency = new Histogram({
      name: 'leyline_command_duration_seconds',
      help: 'From a command’s arrival at the engine to its answer',
      buckets: exponentialBuckets(0.001, 2, 14),
      registers,
    });
    this.commitSize = new Histogram({
      name: 'leyline_batch_size',
      help: 'Accepted commands in one commit',
      buckets: exponentialBuckets(1, 2, 11),
      registers,
    });
    this.events = new Counter({ name: 'leyline_events_total', help: 'Events committed', registers });
    this.conflicts = new Counter({
      name: 'leyline_write_conflicts_total',
      help: 'Batches decided again because another instance had written to the world',
      registers,
    });
    databaseGauge(
      registry,
      'leyline_job_progress_ratio',
      'The share of its span behind each running advance',
      async () => (await runningJobs(database)).map((job) => ({ world: job.world, value: progressOf(job) })),
    );
  }

  answered({ setup }: KnownWorld, name: string, outcome: string, seconds: number): void {
    // Callers choose the name, so only known ones may become a label.
    const command = setup.ruleset.commands.has(name) ? name : 'unknown';
    this.commands.inc({ command, outcome });
    this.latency.observe(seconds);
  }

  committed({ journal: { entries }, simulation }: PendingCommit): void {
    if (entries.length > 0) this.commitSize.observe(entries.length);
    this.events.inc(simulation.events.length);
  }

  committedApart({ firstPosition, position }: JournalEntry): void {
    this.commitSize.observe(1);
    this.events.inc(position - firstPosition + 1);
  }
}
