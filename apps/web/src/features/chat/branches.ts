import type { ChatTree, TurnNode } from '@mcp-inspect/inspector/contract';

export const isActive = (turn: Pick<TurnNode, 'state'>): boolean =>
  turn.state === 'running' || turn.state === 'waiting';

/** The turns from the chat's start to this one. */
function turnsUpTo({ turns }: ChatTree, id: number | undefined): TurnNode[] {
  const path: TurnNode[] = [];
  let wanted = id;
  // A parent is always older than its child.
  for (const turn of turns.toReversed()) {
    if (turn.id !== wanted) continue;
    path.unshift(turn);
    wanted = turn.parent;
  }
  return path;
}

/** The branch that holds this turn, down to the newest turn that follows from it. */
export function branchThrough(tree: ChatTree, id: number): TurnNode[] {
  const descendants = new Set([id]);
  for (const turn of tree.turns) if (turn.parent && descendants.has(turn.parent)) descendants.add(turn.id);
  return turnsUpTo(tree, [...descendants].at(-1));
}

/** The versions of a message, oldest first: the turn itself, its edits, and the times that it was asked again. */
export const versionsOf = ({ turns }: ChatTree, { parent }: TurnNode): TurnNode[] =>
  turns.filter((turn) => turn.parent === parent);
