import { expect, test } from 'vitest';
import { similarNames } from './similar-names.ts';

test.each([
  ['creat_task', ['create_task']],
  ['CreateTask', ['create_task']],
  ['task-create', ['create_task']],
  ['task', ['create_task', 'list_tasks']],
  ['echo_text', ['echo']],
  ['天气', ['查天气']],
  ['delete_user', []],
])('%s', (typed, expected) => {
  expect(similarNames(typed, ['create_task', 'list_tasks', 'echo', '查天气', ''])).toEqual(expected);
});
