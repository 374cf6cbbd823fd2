import { availableParallelism, cpus } from 'node:os';
import { formatRow, meetsTargets, type Row, tableHead } from './row.js';
import { checkpoint, store } from './scenarios/checkpoint.js';
import { commit } from './scenarios/commit.js';
import { edit } from './scenarios/edit.js';
import { masking } from './scenarios/masking.js';
import { push, queue, start } from './scenarios/occasional.js';
import { replay, rules } from './scenarios/rules.js';
import { personal, shell } from './scenarios/shell.js';
import { data, repository, transcript } from './scenarios/stop.js';

const scenarios: Record<string, () => AsyncIterable<Row>> = {
  shell,
  personal,
  checkpoint,
  store,
  rules,
  replay,
  masking,
  commit,
  edit,
  transcript,
  repository,
  data,
  queue,
  push,
  start,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios);
if (!chosen.every((name) => name in scenarios)) {
  console.error(`Usage: npm run bench -- [${Object.keys(scenarios).join('] [')}]`);
  process.exit(2);
}

console.log(
  `Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n\n${tableHead}`,
);
for (const name of chosen) {
  for await (const row of scenarios[name]?.() ?? []) {
    console.log(formatRow(row));
    if (!meetsTargets(row)) process.exitCode = 1;
  }
}
