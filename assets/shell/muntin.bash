# Muntin's integration for bash. It is read in place of the user's start-up files, and reads those.

# Only in POSIX mode does a login shell read a file of our choosing, which ENV names.
if [[ -n ${MUNTIN_BASH_POSIX-} ]]; then
  set +o posix
  shopt -u inherit_errexit 2>/dev/null
  if [[ -n ${MUNTIN_USER_ENV+set} ]]; then ENV=$MUNTIN_USER_ENV; else unset ENV; fi
  [[ ${HISTFILE-} == ~/.sh_history ]] && HISTFILE=~/.bash_history
fi
__muntin_files=${MUNTIN_BASH_FILES-}
__muntin_file=${MUNTIN_BASH_RC-~/.bashrc}
unset MUNTIN_BASH_POSIX MUNTIN_BASH_FILES MUNTIN_BASH_RC MUNTIN_USER_ENV MUNTIN_SCRIPT
__muntin_stand_ins=${BASH_SOURCE[0]%/*}/exec

# The functions come first, so that the user's aliases cannot change them.

__muntin_report_folder() {
  local LC_ALL=C rest=${PWD-} encoded= plain byte
  while plain=${rest%%[!a-zA-Z0-9/._~-]*} && [[ $plain != "$rest" ]]; do
    builtin printf -v byte %d "'${rest:${#plain}:1}"
    builtin printf -v byte %%%02X $((byte & 255))
    encoded+=$plain$byte
    rest=${rest:${#plain}+1}
  done
  builtin printf '\e]7;file://%s%s\a' "${HOSTNAME-}" "$encoded$rest"
}

__muntin_title() {
  case ${PS1-} in
    *\][02]\;*) ;; # The user's prompt sets one.
    *) builtin printf '\e]2;%s\a' "${1//[[:cntrl:]]/ }" ;;
  esac
}

# False for a variable that the user has made read-only.
__muntin_can_set() {
  builtin printf -v "$1" %s "${!1-}" 2>/dev/null
}

# Sets the caller's `number` and `line` from the newest entry.
__muntin_read_history() {
  local entry
  entry=$(HISTTIMEFORMAT='' builtin history 1)
  [[ $entry =~ ^\ *([0-9]+)\*?\ +(.*) ]] || return 0
  number=${BASH_REMATCH[1]} line=${BASH_REMATCH[2]}
}

# The trap on SIGURG. Takes the user's DEBUG trap.
__muntin_before_command() {
  local number= line=
  __muntin_read_history
  __muntin_resume_history
  __muntin_line_replaces_shell "$line" && __muntin_follow_exec
  # In `nohup node app & tail -f log`, no prompt comes between the job and the hang-up.
  [[ -z $1 && $line == *nohup\ * && ${__muntin_hooks-} == array ]] || return 0
  builtin trap '__muntin_spare_nohup "$_"; [[ -n ${__muntin_is_unreported+set} ]] || builtin trap - DEBUG' DEBUG
}

# Runs in a subshell, from PS0, which leaves the DEBUG trap to the user.
__muntin_command_starts() {
  # With the hooks and our part of PS1 removed, nothing would report this command's end.
  if [[ "${PROMPT_COMMAND[*]-} ${precmd_functions[*]-} ${PS1-}" != *__muntin_* ]]; then
    builtin printf '\e]133;D;;aid=%s\a' $$
    return
  fi
  local number= line= url= options=
  __muntin_read_history
  if [[ -n ${__muntin_hears_urg-} ]]; then
    __muntin_line_replaces_shell "$line" && options=';exec=followed'
    # Only by a signal can a subshell have the shell act before the command.
    [[ -n $options${__muntin_has_paused_history-} || $line == *nohup\ * ]] && builtin kill -URG $$
  fi
  # A line that was kept out of the history is kept out of the title.
  [[ $number == "${__muntin_next_entry-}" ]] || line=
  if ((${#line} <= 8192)); then
    url=${line//\%/%25} && url=${url//;/%3B} && url=${url//$'\n'/%0A} && url=${url//$'\t'/%09}
  fi
  [[ $url == *[[:cntrl:]]* ]] && url=
  builtin printf '\e]133;C;aid=%s;cmdline_url=%s%s\a' $$ "$url" "$options"
  __muntin_title "${line:0:100}"
}

__muntin_mark_prompts() {
  local entry=plain
  [[ -o emacs || -o vi ]] && entry=key
  # Bytes, not bash's escapes, so that an exported PS1 shows no junk in another shell.
  local head=$'\001\e]133;B;redraw=last;entry=' tail=$'\a\002' prompt=${PS1-}
  # The variable stays set if no hook runs after a command, and PS1 then does their work.
  local start='${__muntin_is_unreported=}$(__muntin_command_starts)'
  local end='${__muntin_is_unreported+$(__muntin_unhooked_prompt)}'
  prompt=${prompt//"$end"/}
  prompt=${prompt//"${head}key$tail"/}
  prompt=${prompt//"${head}plain$tail"/}
  builtin shopt -q promptvars || start="\\e]133;C;aid=$$\\a" end=
  __muntin_can_set PS1 && PS1=$end$prompt$head$entry$tail
  [[ ${PS0-} == *"$start"* ]] || { __muntin_can_set PS0 && PS0=${PS0-}$start; }
  builtin export -n PS0
  __muntin_next_entry=${HISTCMD-}
}

__muntin_report_end() {
  local folder=${PWD-} jobs='\j'
  [[ -n ${HOME-} && $folder/ == "$HOME"/* ]] && folder=\~${folder#"$HOME"}
  __muntin_report_folder
  __muntin_title "$folder"
  builtin printf '\e]133;D;%s;aid=%s\a\e]133;jobs=%s\a' "$1" $$ "${jobs@P}"
}

# Before the user's hooks: what they print is not the command's output, and their title wins.
__muntin_before_prompt() {
  local status=$?
  builtin unset __muntin_is_unreported
  __muntin_report_end "$status" >&2
  __muntin_mark_prompts
  __muntin_bind_keys
  __muntin_resume_history
  __muntin_leave_exec
  __muntin_spare_nohup
  return "$status"
}

# After the user's hooks, which may have rebuilt PS1. The end is repeated in case a command has
# just displaced the first hook.
__muntin_after_prompt() {
  local status=$?
  builtin printf '\e]133;D;%s;aid=%s\a\e]133;A;aid=%s\a' "$status" $$ $$ >&2
  __muntin_mark_prompts
  __muntin_mend_hooks
  return "$status"
}

# Runs in a subshell, from PS1, when PROMPT_COMMAND is read-only or has been replaced.
__muntin_unhooked_prompt() {
  local status=$?
  # PS1 is also expanded between the lines of a paste, where no hook runs.
  [[ "${PROMPT_COMMAND[*]-} ${precmd_functions[*]-}" == *__muntin_before_prompt* ]] && return "$status"
  __muntin_report_end "$status" >&2
  builtin printf '\e]133;A;aid=%s\a' $$ >&2
  return "$status"
}

# Assigning a string to PROMPT_COMMAND sets its first element, which is ours. It was meant for the
# user's own first element, which is second.
__muntin_mend_hooks() {
  [[ ${__muntin_hooks-} == array && ${PROMPT_COMMAND[0]-} != __muntin_before_prompt ]] || return 0
  local assigned=${PROMPT_COMMAND[0]-} former=${PROMPT_COMMAND[1]:-:}
  ((${#PROMPT_COMMAND[@]} > 2)) && __muntin_can_set PROMPT_COMMAND || return 0
  PROMPT_COMMAND[1]=${assigned//__muntin_before_prompt/"$former"}
  PROMPT_COMMAND[0]=__muntin_before_prompt
}

# A read-only PROMPT_COMMAND takes no hook of ours, but the functions that it calls may rebuild PS1.
__muntin_follow_hooks() {
  local rest="${PROMPT_COMMAND[*]-} " name body
  while [[ $rest =~ ([[:alnum:]_]+)(.*) ]]; do
    name=${BASH_REMATCH[1]} rest=${BASH_REMATCH[2]}
    body=$(builtin declare -f -- "$name") && [[ $body != *__muntin_* ]] || continue
    builtin eval "__muntin_user_$body"
    builtin eval "function $name { __muntin_user_$name \"\$@\"; __muntin_after_hook; }"
  done
}

__muntin_after_hook() {
  local status=$?
  __muntin_mark_prompts
  return "$status"
}

# `muntin run` presses the first of these keys, so that the user's bindings never see its command.
__muntin_bind_keys() {
  [[ -z ${__muntin_has_keys-} ]] && [[ -o emacs || -o vi ]] || return 0
  __muntin_has_keys=1
  local keymap
  for keymap in emacs vi-insert vi-command; do
    builtin bind -m $keymap '"\e[1114000u": "\e[7735~\e[7736~"'
    # The argument keeps $_ as it was.
    builtin bind -m $keymap -x '"\e[7735~": __muntin_take_command "$_"'
    builtin bind -m $keymap '"\e[7736~": accept-line'
  done
}

# Reads a length of seven digits, and that many characters of octal escapes.
__muntin_take_command() {
  local length code TMOUT= quote="'\\''"
  READLINE_LINE=
  builtin read -rs -N 7 length && [[ $length != *[!0-9]* ]] || return 0
  builtin read -rs -N $((10#$length)) code || return 0
  builtin printf -v READLINE_LINE -- "$code"
  # In braces, it has one end. Without eval, bash would run the lines that follow a syntax error.
  if [[ $READLINE_LINE == *$'\n'* ]]; then
    READLINE_LINE=${READLINE_LINE//\'/"$quote"}
    READLINE_LINE="eval '{ $READLINE_LINE"$'\n'"}'"
  fi
  READLINE_POINT=$((${#code} * 2 + 11))
  if [[ -o histexpand && $READLINE_LINE == *[\!^]* ]]; then
    builtin set +H
    __muntin_has_paused_history=1
  fi
}

__muntin_resume_history() {
  [[ -n ${__muntin_has_paused_history-} ]] || return 0
  builtin set -H
  __muntin_has_paused_history=
}

# bash hangs up every job as its terminal closes, and Node dies of that even under nohup.
__muntin_spare_nohup() {
  [[ ${!:-} != "${__muntin_last_job-}" ]] || return 0
  __muntin_last_job=$!
  local rest
  rest=$'\n'$(builtin jobs -r)
  while [[ $rest == *nohup\ * ]]; do
    local job=${rest%%nohup\ *}
    rest=${rest#*nohup\ }
    job=${job##*$'\n['}
    builtin disown -h "%${job%%]*}" 2>/dev/null || :
  done
}

__muntin_replaces_shell() {
  local start='(^|[;&|({[:cntrl:]]|then|else|do|=[^ ]*)[[:blank:]]*exec +'
  local shell='[^;&|<>[:cntrl:]]*(bash|zsh|fish|SHELL|BASH|\$0)'
  [[ -x $__muntin_stand_ins/bash && $1 =~ $start$shell ]]
}

__muntin_line_replaces_shell() {
  local word=${1%% *} body=
  [[ -n $word ]] || return
  builtin declare -F -- "$word" >/dev/null && body=$(builtin declare -f -- "$word")
  __muntin_replaces_shell "$1;${BASH_ALIASES[$word]-};$body"
}

# For one command only: a function cannot keep the redirections of an `exec` that has no program.
__muntin_follow_exec() {
  [[ -o posix ]] || function exec { __muntin_exec "$@"; }
  __muntin_follows_exec=1
}

__muntin_leave_exec() {
  [[ -z ${__muntin_follows_exec-} ]] || builtin unset -f exec
  __muntin_follows_exec=
}

__muntin_exec() {
  local words=("$@") program
  [[ ${1-} == -l ]] && words=("${2-}" -l "${@:3}")
  program=$(builtin type -P -- "${words[0]-}") || program=
  case ${program##*/} in
    bash | zsh | fish) MUNTIN_EXEC=$program builtin exec "$__muntin_stand_ins/${program##*/}" "${words[@]:1}" ;;
    *) __muntin_remove_folder && builtin exec "$@" ;;
  esac
}

# On another machine the scripts are in a temporary folder, kept only while an `exec` may need it.
__muntin_remove_folder() {
  [[ ${MUNTIN_FOLDER-}/exec -ef $__muntin_stand_ins && -n ${MUNTIN_FOLDER-} ]] || return 0
  builtin command -p rm -rf -- "$MUNTIN_FOLDER"
  builtin unset MUNTIN_FOLDER
}

# The DEBUG trap, while start-up files that name such an `exec` are read.
__muntin_watch_files() {
  case $1 in
    exec\ [!0-9\<\>\{\&]* | *=*\ exec\ [!0-9\<\>\{\&]*) __muntin_follow_exec ;;
    *) __muntin_leave_exec ;;
  esac
}

# Lets Muntin follow the conversation of a `claude` that is typed here.
__muntin_claude() {
  local program
  program=$(builtin type -P claude) || program=
  if [[ -n $program && -t 0 && -t 1 && -x ${MUNTIN_BIN-}/muntin-adopt ]]; then
    "$MUNTIN_BIN/muntin-adopt" "$program" "$@"
  else
    builtin command claude "$@"
  fi
}

# Codex runs commands in a login bash, whose profile may reset PATH. That bash expands BASH_ENV.
__muntin_codex() {
  MUNTIN_PANE_PATH=${PATH-} MUNTIN_BASH_ENV=${BASH_ENV-} \
    BASH_ENV='${MUNTIN_BIN%/*}/codex-startup/bash-env' builtin command codex "$@"
}

# Takes the user's traps on DEBUG and SIGURG, which a function cannot see.
__muntin_install() {
  # The user's start-up files may have brought back the gh login that this pane must not have.
  if [[ -n ${MUNTIN_NO_GITHUB-} ]]; then
    builtin export GH_CONFIG_DIR="$MUNTIN_NO_GITHUB" {GH,GITHUB}{,_ENTERPRISE}_TOKEN=disabled-by-muntin
  fi
  if [[ -n ${MUNTIN_BIN-} ]]; then
    local others=:${PATH-}:
    others=${others//":$MUNTIN_BIN:"/:}
    PATH=$MUNTIN_BIN${others%:}
  fi

  builtin declare -F claude >/dev/null || function claude { __muntin_claude "$@"; }
  if [[ -n ${MUNTIN_BIN-} && -r ${MUNTIN_BIN%/*}/codex-startup/bash-env ]]; then
    builtin declare -F codex >/dev/null || function codex { __muntin_codex "$@"; }
  fi

  # An older bash cannot tell when a command starts.
  ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || return 0

  # A DEBUG trap would take a hook that follows the user's own for the start of the next command.
  # It does not see a subshell.
  local after=__muntin_after_prompt
  [[ -n $1 ]] && after="($after)"

  if [[ -z $2 ]]; then
    builtin trap '__muntin_before_command "$(builtin trap -p DEBUG)" "$_"' URG
    __muntin_hears_urg=1
  fi
  __muntin_bind_keys

  if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    precmd_functions=(__muntin_before_prompt ${precmd_functions[@]+"${precmd_functions[@]}"} __muntin_after_prompt)
  elif ! __muntin_can_set PROMPT_COMMAND; then
    __muntin_is_unreported=
    __muntin_mark_prompts
    __muntin_follow_hooks
  elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    # Each element gets the command's own $?, $_ and PIPESTATUS.
    __muntin_hooks=array
    PROMPT_COMMAND=(__muntin_before_prompt "${PROMPT_COMMAND[@]-}" "$after")
  else
    PROMPT_COMMAND=__muntin_before_prompt$'\n'${PROMPT_COMMAND-}$'\n'$after
    builtin export -n PROMPT_COMMAND
  fi
}

if [[ $__muntin_files != none ]]; then
  for __muntin_each in "$__muntin_file" ~/.bash_profile ~/.bash_login ~/.profile; do
    if [[ -f $__muntin_each && -r $__muntin_each ]] && __muntin_replaces_shell "$(<"$__muntin_each")"; then
      builtin set -T
      builtin trap '__muntin_watch_files "$BASH_COMMAND" "$_"' DEBUG
      __muntin_is_watching=1
    fi
  done
fi
[[ -n ${__muntin_is_watching-} ]] || __muntin_remove_folder

# Not in a function, where the user's `declare` would make local variables.
if [[ $__muntin_files == profile ]]; then
  [[ -r /etc/profile ]] && builtin source /etc/profile
  for __muntin_file in ~/.bash_profile ~/.bash_login ~/.profile; do
    [[ -r $__muntin_file ]] && break
  done
fi
if [[ $__muntin_files != none && -r $__muntin_file ]]; then builtin source "$__muntin_file"; fi
if [[ -n ${__muntin_is_watching-} ]]; then
  [[ $(builtin trap -p DEBUG) == *"'__muntin_watch_files "*\"\'\ DEBUG ]] && builtin trap - DEBUG
  builtin set +T
  __muntin_remove_folder
fi
builtin unset __muntin_files __muntin_file __muntin_each __muntin_is_watching

__muntin_install "$(builtin trap -p DEBUG)" "$(builtin trap -p URG)"
