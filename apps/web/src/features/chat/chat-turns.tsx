import { t } from '@mcp-inspect/i18n/translate';
import type { ChatTree, TurnNode } from '@mcp-inspect/inspector/contract';
import { ChevronLeft, ChevronRight, Columns2, Maximize2 } from 'lucide-react';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { branchThrough, versionsOf } from './branches.ts';
import { showTurn } from './chat-state.ts';
import { FollowingScroller } from './following-scroller.tsx';
import { Turn } from './turn.tsx';
import type { Sender } from './use-sender.ts';

function Versions({ tree, node }: { tree: ChatTree; node: TurnNode }) {
  const versions = versionsOf(tree, node);
  const index = versions.indexOf(node);
  const [previous, next] = [versions[index - 1], versions[index + 1]];
  const other = previous ?? next;
  if (!other) return null;
  return (
    <>
      <IconButton
        label={t('Previous version')}
        icon={ChevronLeft}
        disabled={!previous}
        onClick={() => previous && showTurn(previous.id)}
      />
      <span className="text-xs whitespace-nowrap text-muted tabular-nums">
        {t('{number} of {count}', { number: index + 1, count: versions.length })}
      </span>
      <IconButton
        label={t('Next version')}
        icon={ChevronRight}
        disabled={!next}
        onClick={() => next && showTurn(next.id)}
      />
      <IconButton label={t('Compare side by side')} icon={Columns2} onClick={() => showTurn(node.id, other.id)} />
    </>
  );
}

interface ChatTurnsProps {
  tree: ChatTree;
  /** The branch that a new message continues. */
  branch: TurnNode[];
  /** A turn of the branch to show beside it. */
  beside?: number;
  sender?: Sender;
}

export function ChatTurns({ tree, branch, beside, sender }: ChatTurnsProps) {
  const other = beside === undefined ? [] : branchThrough(tree, beside);
  const fork = other.findIndex((node, index) => node !== branch[index]);
  const [left, right] = [other[fork], branch[fork]];
  const last = branch.at(-1);

  if (!left || !right || !last) {
    return (
      <FollowingScroller label={t('Messages')} resumeOn={last?.id}>
        <div className="mx-auto max-w-4xl space-y-3 p-3 pb-1">
          {branch.map((node) => (
            <Turn
              key={node.id}
              tree={tree}
              node={node}
              sender={sender}
              isLast={node === last}
              versions={<Versions tree={tree} node={node} />}
            />
          ))}
        </div>
      </FollowingScroller>
    );
  }

  const versions = versionsOf(tree, right);
  const nameOf = (node: TurnNode) => t('Version {number}', { number: versions.indexOf(node) + 1 });
  const columns = [
    { first: left, turns: other, opposite: right, choose: (id: number) => showTurn(last.id, id) },
    { first: right, turns: branch, opposite: left, choose: (id: number) => showTurn(id, left.id) },
  ];
  return (
    <div className="grid min-h-0 flex-1 grid-cols-2 grid-rows-1 divide-x">
      {columns.map(({ first, turns, opposite, choose }) => (
        <div key={first.id} className="flex min-h-0 flex-col">
          <div className="flex h-8 shrink-0 items-center gap-2 border-b bg-panel pr-1 pl-3 text-xs">
            {versions.length > 2 ? (
              <select
                aria-label={first === left ? t('Version on the left') : t('Version on the right')}
                className="field min-h-6"
                value={first.id}
                onChange={(event) => choose(Number(event.target.value))}
              >
                {versions.map((node) => (
                  <option key={node.id} value={node.id} disabled={node === opposite}>
                    {nameOf(node)}
                  </option>
                ))}
              </select>
            ) : (
              <span className="font-semibold whitespace-nowrap">{nameOf(first)}</span>
            )}
            {sender && first === right && <Badge tone="accent">{t('continues here')}</Badge>}
            <span className="min-w-0 flex-1 truncate text-muted">
              {first === left &&
                fork > 0 &&
                t('after {fork, plural, one {# shared turn} other {# shared turns}}', { fork })}
            </span>
            <IconButton label={t('Show only this')} icon={Maximize2} onClick={() => showTurn(first.id)} />
          </div>
          <FollowingScroller label={nameOf(first)} resumeOn={turns.at(-1)?.id}>
            <div className="space-y-3 p-3 pb-1">
              {turns.slice(fork).map((node) => (
                <Turn key={node.id} tree={tree} node={node} sender={sender} isLast={node === last} />
              ))}
            </div>
          </FollowingScroller>
        </div>
      ))}
    </div>
  );
}
