import { runSearchBenchmark } from './measures/search';

const [root = '.', rounds] = process.argv.slice(2);
void runSearchBenchmark(root, Number(rounds));
