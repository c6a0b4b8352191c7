# Runs a pane's agent as a job of its own, and then becomes the user's shell.
# Arguments: the `muntin` command, then the shell with its arguments.
set -m
trap : INT QUIT
muntin_modes=$(stty -g 2>/dev/null)
printf '\033]133;C;aid=%s\007' $$
"$1" start-agent
muntin_code=$?
# There is no prompt yet from which to resume a suspended agent.
while [ $muntin_code -gt 128 ]; do
  case $(kill -l $muntin_code 2>/dev/null) in
    TSTP | STOP | TTIN | TTOU) fg >/dev/null ;;
    *) break ;;
  esac
  muntin_code=$?
done
stty "$muntin_modes" 2>/dev/null
printf '\033]133;D;%s;aid=%s\007' $muntin_code $$
set +m
shift
exec "$@"
