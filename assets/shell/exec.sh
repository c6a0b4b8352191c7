#!/bin/sh
# Stands in for the shell that it is named after, in an `exec`, and starts it with Muntin's integration.

muntin_folder=${0%/*/*}
muntin_program=${MUNTIN_EXEC:-${0##*/}}
PATH=${PATH#"${0%/*}":}
[ -z "${MUNTIN_USER_SHELL-}" ] || SHELL=$MUNTIN_USER_SHELL
unset MUNTIN_EXEC MUNTIN_USER_SHELL

# On another machine the scripts are in a temporary folder, which nothing else would remove.
muntin_exec_plainly() {
  if [ "${MUNTIN_FOLDER-}" -ef "$muntin_folder" ]; then
    rm -rf -- "$MUNTIN_FOLDER"
    unset MUNTIN_FOLDER
  fi
  exec "$muntin_program" "$@"
}

muntin_is_login=
for muntin_arg; do
  case $muntin_arg in
    -l | --login | -il | -li) muntin_is_login=1 ;;
    -i) ;;
    *) muntin_exec_plainly "$@" ;;
  esac
done

case ${0##*/} in
  zsh)
    [ -z "${ZDOTDIR+set}" ] || export MUNTIN_USER_ZDOTDIR="$ZDOTDIR"
    export ZDOTDIR="$muntin_folder/zsh"
    ;;
  fish)
    export MUNTIN_SCRIPT="$muntin_folder/muntin.fish"
    set -- "$@" --init-command 'source $MUNTIN_SCRIPT'
    ;;
  bash)
    if [ "$(uname -s):$(command -v "$muntin_program")" = Darwin:/bin/bash ]; then
      # It is too old to tell when a command starts.
      muntin_exec_plainly "$@"
    elif [ -n "$muntin_is_login" ]; then
      [ -z "${ENV+set}" ] || export MUNTIN_USER_ENV="$ENV"
      export MUNTIN_SCRIPT="$muntin_folder/muntin.bash" ENV='$MUNTIN_SCRIPT'
      export MUNTIN_BASH_POSIX=1 MUNTIN_BASH_FILES=profile
      set -- --posix -l
    else
      set -- --rcfile "$muntin_folder/muntin.bash"
    fi
    ;;
esac
exec "$muntin_program" "$@"
