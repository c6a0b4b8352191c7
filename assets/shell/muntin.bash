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
unset MUNTIN_BASH_POSIX MUNTIN_BASH_FILES MUNTIN_BASH_RC MUNTIN_USER_ENV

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

# Runs in a subshell, from PS0, which leaves the DEBUG trap to the user.
__muntin_command_starts() {
  # With the hooks removed, nothing would report this command's end.
  if [[ "${PROMPT_COMMAND[*]-} ${precmd_functions[*]-}" != *__muntin_* ]]; then
    builtin printf '\e]133;D;;aid=%s\a' $$
    return
  fi
  local entry line= url=
  entry=$(HISTTIMEFORMAT='' builtin history 1)
  # A line that was kept out of the history is kept out of the title.
  if [[ $entry =~ ^\ *([0-9]+)\*?\ +(.*) && ${BASH_REMATCH[1]} == "${__muntin_next_entry-}" ]]; then
    line=${BASH_REMATCH[2]}
  fi
  if ((${#line} <= 8192)); then
    url=${line//\%/%25} && url=${url//;/%3B} && url=${url//$'\n'/%0A} && url=${url//$'\t'/%09}
  fi
  [[ $url == *[[:cntrl:]]* ]] && url=
  builtin printf '\e]133;C;aid=%s;cmdline_url=%s\a' $$ "$url"
  __muntin_title "${line:0:100}"
}

__muntin_mark_prompts() {
  # Bytes, not bash's escapes, so that an exported PS1 shows no junk in another shell.
  local input=$'\001\e]133;B\a\002' start='$(__muntin_command_starts)'
  [[ ${PS1-} == *"$input" ]] || { PS1=${PS1-} && PS1=${PS1//"$input"/}$input; }
  builtin shopt -q promptvars || start="\\e]133;C;aid=$$\\a"
  [[ ${PS0-} == *"$start"* ]] || PS0=${PS0-}$start
  builtin export -n PS0
  __muntin_next_entry=${HISTCMD-}
}

# Before the user's hooks: what they print is not the command's output, and their title wins.
__muntin_before_prompt() {
  local status=$? folder=${PWD-} jobs='\j'
  [[ -n ${HOME-} && $folder/ == "$HOME"/* ]] && folder=\~${folder#"$HOME"}
  {
    __muntin_report_folder
    __muntin_title "$folder"
    builtin printf '\e]133;D;%s;aid=%s\a\e]133;jobs=%s\a' "$status" $$ "${jobs@P}"
  } >&2
  __muntin_mark_prompts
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

# Assigning a string to PROMPT_COMMAND sets its first element, which is ours. It was meant for the
# user's own first element, which is second.
__muntin_mend_hooks() {
  [[ ${__muntin_hooks-} == array && ${PROMPT_COMMAND[0]-} != __muntin_before_prompt ]] || return 0
  local assigned=${PROMPT_COMMAND[0]-} former=${PROMPT_COMMAND[1]:-:}
  ((${#PROMPT_COMMAND[@]} > 2)) || return 0
  PROMPT_COMMAND[1]=${assigned//__muntin_before_prompt/"$former"}
  PROMPT_COMMAND[0]=__muntin_before_prompt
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

# Takes the user's DEBUG trap, which a function cannot see.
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

  # A DEBUG trap would take a hook that follows the user's own for the start of the next command.
  # It does not see a subshell.
  local after=__muntin_after_prompt
  [[ -n $1 ]] && after="($after)"

  if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    precmd_functions=(__muntin_before_prompt ${precmd_functions[@]+"${precmd_functions[@]}"} __muntin_after_prompt)
  elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    # Each element gets the command's own $?, $_ and PIPESTATUS.
    __muntin_hooks=array
    PROMPT_COMMAND=(__muntin_before_prompt "${PROMPT_COMMAND[@]-}" "$after")
  else
    PROMPT_COMMAND=__muntin_before_prompt$'\n'${PROMPT_COMMAND-}$'\n'$after
    builtin export -n PROMPT_COMMAND
  fi
}

# Not in a function, where the user's `declare` would make local variables.
if [[ $__muntin_files == profile ]]; then
  [[ -r /etc/profile ]] && builtin source /etc/profile
  for __muntin_file in ~/.bash_profile ~/.bash_login ~/.profile; do
    [[ -r $__muntin_file ]] && break
  done
fi
if [[ $__muntin_files != none && -r $__muntin_file ]]; then builtin source "$__muntin_file"; fi
builtin unset __muntin_files __muntin_file

__muntin_install "$(builtin trap -p DEBUG)"
