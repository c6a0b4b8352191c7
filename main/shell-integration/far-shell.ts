import bash from '../../assets/shell/muntin.bash?raw';
import fish from '../../assets/shell/muntin.fish?raw';
import zsh from '../../assets/shell/muntin.zsh?raw';

/** sh that writes a script whose first act is to remove its own folder. */
function write(file: string, script: string): string {
  const lines = script.replaceAll(/^\s*#.*\n|^\n/gm, '').replaceAll(/^ +/gm, '');
  const forget = file.endsWith('.fish') ? 'set -e MUNTIN_FOLDER' : 'unset MUNTIN_FOLDER';
  const head = `command rm -rf -- "$MUNTIN_FOLDER"; ${forget}`;
  return `muntin_write ${file} <<'MUNTIN_END' &&\n${head}\n${lines}MUNTIN_END`;
}

/** Containers often have no SHELL. */
export const FIND_FAR_SHELL = `[ -n "\${SHELL-}" ] || SHELL=$(getent passwd "$(id -u)" 2>/dev/null | cut -d: -f7)
[ -x "$SHELL" ] && [ "\${SHELL##*/}" != nologin ] && [ "\${SHELL##*/}" != false ] || SHELL=/bin/sh
export SHELL`;

/**
 * sh that turns "$@", a far login shell, into one with our integration, as `inject` does here.
 * Nothing stays on the far disk. With no folder to write to, the shell starts without it.
 */
export const INTEGRATE_FAR_SHELL = `muntin_write() {
MUNTIN_FOLDER=$(mktemp -d 2>/dev/null) && cat >"$MUNTIN_FOLDER/$1" && export MUNTIN_FOLDER
}
case $(uname -s):$SHELL in
Darwin:/bin/bash) ;;
*/bash) ${write('rc', bash)}
{ [ -z "\${ENV+set}" ] || export MUNTIN_USER_ENV="$ENV"
set -- env "ENV=$MUNTIN_FOLDER/rc" MUNTIN_BASH_POSIX=1 MUNTIN_BASH_FILES=profile "$SHELL" --posix -l; } ;;
*/zsh) ${write('.zshenv', zsh)}
{ [ -z "\${ZDOTDIR+set}" ] || export MUNTIN_USER_ZDOTDIR="$ZDOTDIR"
set -- env "ZDOTDIR=$MUNTIN_FOLDER" "$@"; } ;;
*/fish) ${write('rc.fish', fish)}
set -- "$@" --init-command 'source $MUNTIN_FOLDER/rc.fish' ;;
esac`;
