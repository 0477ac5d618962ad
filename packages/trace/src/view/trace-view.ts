import type { Conversation } from '../conversation.ts';
import type { EventStore } from '../store.ts';
import { EntryReader } from './entry-reader.ts';
import { statusAliasAt } from './log-queries.ts';
import { RowLevels } from './row-levels.ts';
import { RowSearch } from './row-search.ts';

const MAX_CACHED_SEARCHES = 6;

/** A conversation and its event store. The page's queries read from this. */
export class TraceView {
  readonly entries: EntryReader;
  readonly levels: RowLevels;
  private searches: RowSearch[] = [];

  constructor(
    readonly conversation: Conversation,
    readonly store: EventStore,
  ) {
    this.entries = new EntryReader(store);
    this.levels = new RowLevels(conversation.rows, this.entries);
  }

  /** Caches several searches, so that tabs with different filters do not restart each other's search. */
  search(filter: string, cleared = 0): RowSearch {
    const search =
      this.searches.find((each) => each.source === filter && each.cleared === cleared) ??
      new RowSearch(filter, cleared, this.conversation.rows, this.store, {
        statusAlias: (row) => statusAliasAt(this, row),
        level: this.levels.of,
      });
    this.searches = [search, ...this.searches.filter((other) => other !== search)].slice(0, MAX_CACHED_SEARCHES);
    return search;
  }
}
