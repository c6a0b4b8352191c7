// A durable session logs its raw output, so that a pane can go on from the byte where it stopped.
// The log is a row of tmux's paste buffers: it is in memory, and ends with the session.

/** How much of the latest output the log holds, at the least. */
export const LOG_BYTES = 8 * 1024 * 1024;
/** A segment can be fetched once it has had this many reads, however short. */
export const READS_PER_SEGMENT = 32;
const MAX_SEGMENTS = 4096;

/** For sh that tmux runs. */
export const OWN_TMUX = 'tmux -S #{q:socket_path}';

export const segmentName = (log: string, offset: number | string): string => `${log}-${offset}`;

/**
 * sh for `pipe-pane`, with no quote or `%` for tmux to read. "$@" has the segments' offsets.
 * Unlike head, dd never reads more than it passes on.
 */
export function loggerScript(log: string): string {
  const [latest, oldest] = [segmentName(log, '$at'), segmentName(log, '$1')];
  const store = `dd bs=65536 count=${READS_PER_SEGMENT} | ${OWN_TMUX} load-buffer -b ${latest} -`;
  const measure = `size=$(${OWN_TMUX} save-buffer -b ${latest} - | wc -c)`;
  const isFull = `[ $((at - \${2:-$at})) -ge ${LOG_BYTES} ] || [ -n "\${${MAX_SEGMENTS}}" ]`;
  const drop = `${OWN_TMUX} delete-buffer -b ${oldest}`;
  return [
    'cd /; at=0',
    `while ${store} && ${measure} && [ $size -gt 0 ]`,
    'do set -- "$@" $at; at=$((at + $size))',
    `while ${isFull}; do ${drop}; shift; done`,
    'done',
    `while [ -n "$1" ] && ${drop}; do shift; done`,
  ].join('; ');
}
