# Muntin's integration for zsh. It is read as .zshenv, and gives ZDOTDIR back at once, so that zsh
# itself reads the user's other files and nested shells know nothing of it.

if [[ -n ${MUNTIN_USER_ZDOTDIR+set} ]]; then ZDOTDIR=$MUNTIN_USER_ZDOTDIR; else unset ZDOTDIR; fi
unset MUNTIN_USER_ZDOTDIR
__muntin_stand_ins=${${(%):-%x}:h:h}/exec

# The functions come first, so that the user's aliases cannot change them. Those that set options
# cannot use `emulate -L`, and are written to work under any, such as ksh_arrays.

__muntin_report_folder() {
  emulate -L zsh -o extended_glob -o no_multibyte
  local MATCH MBEGIN MEND
  print -rn -- $'\e]7;file://'$HOST${PWD//(#m)[^a-zA-Z0-9\/._~-]/%${(l:2::0:)$(([##16]#MATCH))}}$'\a'
}

# A function named precmd runs before any hook, so a title of its own would lose to ours.
__muntin_sets_titles() {
  emulate -L zsh
  (( ! $+functions[precmd] && ! $+functions[preexec] )) && [[ $PS1 != *\][02]\;* ]]
}

__muntin_command_starts() {
  __muntin_resume_options
  case ${3-} in *nohup\ *) __muntin_spare_nohup ;; esac
  __muntin_report_start "$@"
}

__muntin_report_start() {
  emulate -L zsh
  local title= followed= word=${3%% *}
  __muntin_sets_titles && title=$'\e]2;'${${1//[[:cntrl:]]/ }[1,100]}$'\a'
  if __muntin_replaces_shell "$3"$'\n'"${functions[$word]-}" || [[ $3 == 'omz reload' ]]; then
    __muntin_follow_exec && followed=';exec=followed'
  fi
  local line=${${${${1//\%/%25}//;/%3B}//$'\n'/%0A}//$'\t'/%09}
  [[ $line == *[[:cntrl:]]* || $#line -gt 8192 ]] && line=
  print -rn -- $'\e]133;C;aid='$$';cmdline_url='$line$followed$'\a'$title >$TTY
}

# Before the user's hooks: what they print is not the command's output, and their title wins.
__muntin_before_prompt() {
  local code=$?
  __muntin_resume_options
  __muntin_leave_exec
  __muntin_report_end $code
}

__muntin_report_end() {
  emulate -L zsh
  {
    __muntin_report_folder
    __muntin_sets_titles && print -Pn '\e]2;%~\a'
    print -rn -- $'\e]133;D;'$1';aid='$$$'\a\e]133;jobs='${(%):-%j}$'\a'
  } >$TTY
}

# After the user's hooks, which may have rebuilt PS1 or added hooks.
__muntin_after_prompt() {
  local percent=off entry=plain
  [[ -o prompt_percent ]] && percent=on
  emulate -L zsh
  [[ -o zle ]] && __muntin_bind_keys && entry=key
  print -rn -- $'\e]133;A;aid='$$';entry='$entry$'\a' >$TTY
  __muntin_order_hooks

  # The start is marked at each drawing, which may be lower down than the first.
  local start=$'%{\e]133;P;k=i\a%}' input=$'%{\e]133;B\a%}'
  [[ ${(t)PS1} == *readonly* ]] && return 0
  PS1=${${PS1//"$start"}//"$input"}
  [[ $percent == on ]] || return 0
  PS1=$start$PS1$input

  # zsh prints this mark and a row of spaces before any hook runs. They are not the command's output.
  local own=${${PROMPT_EOL_MARK-%B%S%#%s%b}#"$__muntin_end"} title=
  __muntin_sets_titles && title=$'\e]2;\a'
  typeset -g __muntin_end="%{$title"$'\e]133;D;%?;aid='$$$'\a%}'
  typeset -g +x PROMPT_EOL_MARK=$__muntin_end$own
}

__muntin_order_hooks() {
  emulate -L zsh
  typeset -ga precmd_functions preexec_functions
  precmd_functions=(__muntin_before_prompt ${precmd_functions:#__muntin_*} __muntin_after_prompt)
  preexec_functions=(__muntin_command_starts ${preexec_functions:#__muntin_*})
}

# `muntin run` presses this key, so that the user's bindings never see its command. Plugins make
# and reset keymaps at any time.
__muntin_bind_keys() {
  emulate -L zsh
  local keymap
  zle -N __muntin_take_command || return
  for keymap in main vicmd; do bindkey -M $keymap $'\e[1114000u' __muntin_take_command; done
}

__muntin_take_command() {
  __muntin_read_command || return 0
  # These would change the line, stop to ask about it, or run its comments.
  local option
  for option in correct correct_all no_interactive_comments; do
    [[ -o $option ]] || continue
    builtin unsetopt $option
    __muntin_paused_options+=($option)
  done
  # It is too late to turn off bang_hist for this line.
  typeset -g __muntin_histchars="$histchars"
  histchars=$'\1\2'"${histchars#??}"
  zle .accept-line
}

# Reads a length of seven digits, and that many characters of octal escapes.
__muntin_read_command() {
  emulate -L zsh
  local length code text
  read -k 7 length && [[ $length == <-> ]] && read -k $((10#$length)) code || return
  printf -v text -- $code
  # Keys typed ahead are unseen behind a prompt with no end mark. They return at the next one.
  [[ -z $BUFFER ]] || print -rz -- $BUFFER
  BUFFER=$text
  CURSOR=$#BUFFER
}

typeset -ga __muntin_paused_options
__muntin_resume_options() {
  if [[ -n ${__muntin_histchars+set} ]]; then
    histchars=$__muntin_histchars
    builtin unset __muntin_histchars
  fi
  (( ${#__muntin_paused_options[@]} )) || return 0
  builtin setopt "${__muntin_paused_options[@]}"
  __muntin_paused_options=()
}

# zsh hangs up every job as it leaves, and Node dies of that even under nohup.
__muntin_spare_nohup() {
  [[ -o hup ]] && zmodload zsh/parameter || return 0
  builtin unsetopt hup
  typeset -ga zshexit_functions
  zshexit_functions+=(__muntin_hang_up_jobs)
}

__muntin_hang_up_jobs() {
  emulate -L zsh
  (( ZSH_SUBSHELL )) && return
  local job
  for job in ${(k)jobtexts}; do
    [[ $jobtexts[$job] == *nohup\ * ]] || kill -HUP %$job 2>/dev/null
  done
}

__muntin_replaces_shell() {
  emulate -L zsh -o extended_glob
  [[ $1 == *exec\ * && -x $__muntin_stand_ins/zsh && -n ${(M)${(f)1}:#(|[^\#]#([\;\&\|\(\{]|then|else|do|=[^ ]#))[[:blank:]]#exec *(bash|zsh|fish|SHELL|ZSH|\$0)*} ]]
}

# For one command only: a function cannot keep the redirections of an `exec` that has no program.
__muntin_follow_exec() {
  [[ -x $__muntin_stand_ins/zsh ]] || return
  function exec { __muntin_exec "$@" }
}

__muntin_leave_exec() {
  emulate -L zsh
  [[ ${functions[exec]-} != *__muntin_exec* ]] || unfunction exec
}

__muntin_exec() {
  emulate -L zsh
  local words=("$@")
  [[ $1 == -l ]] && words=("$2" -l "${@:3}")
  local program=$(whence -p -- "$words[1]")
  [[ $program:t == (bash|zsh|fish) ]] || { __muntin_remove_folder; builtin exec "$@" }
  MUNTIN_EXEC=$program builtin exec $__muntin_stand_ins/$program:t "${(@)words[2,-1]}"
}

# On another machine the scripts are in a temporary folder, kept only while an `exec` may need it.
__muntin_remove_folder() {
  emulate -L zsh
  [[ -n $MUNTIN_FOLDER && $MUNTIN_FOLDER/exec -ef $__muntin_stand_ins ]] || return 0
  command -p rm -rf -- $MUNTIN_FOLDER
  unset MUNTIN_FOLDER
}

# Follows an `exec` in the user's start-up files. Only files that name one pay for the trap.
__muntin_watch_files() {
  emulate -L zsh
  setopt no_local_traps
  local file
  for file in ${ZDOTDIR-$HOME}/.z{shenv,profile,shrc,login}(N-.r); do
    __muntin_replaces_shell "$(<$file)" && function TRAPDEBUG { __muntin_watch_command }
  done
  (( $+functions[TRAPDEBUG] )) || __muntin_remove_folder
}

__muntin_watch_command() {
  emulate -L zsh
  case $ZSH_DEBUG_CMD in
    *exec\ [0-9\<\>\{\&]*) __muntin_leave_exec ;;
    *exec\ *) __muntin_follow_exec ;;
  esac
  return 0
}

# Lets Muntin follow the conversation of a `claude` that is typed here.
__muntin_claude() {
  emulate -L zsh
  local program=$(whence -p claude)
  if [[ -n $program && -t 0 && -t 1 && -x $MUNTIN_BIN/muntin-adopt ]]; then
    $MUNTIN_BIN/muntin-adopt $program "$@"
  else
    command claude "$@"
  fi
}

__muntin_install() {
  __muntin_prepare
  __muntin_after_prompt
}

__muntin_prepare() {
  emulate -L zsh
  setopt no_local_traps
  [[ ${functions[TRAPDEBUG]-} == *__muntin_* ]] && unfunction TRAPDEBUG
  __muntin_remove_folder
  __muntin_leave_exec
  # The user's start-up files may have brought back the gh login that this pane must not have.
  if [[ -n ${MUNTIN_NO_GITHUB-} ]]; then
    builtin export GH_CONFIG_DIR="$MUNTIN_NO_GITHUB" {GH,GITHUB}{,_ENTERPRISE}_TOKEN=disabled-by-muntin
  fi
  (( ${+functions[claude]} )) || function claude { __muntin_claude "$@" }
  [[ -n ${MUNTIN_BIN-} ]] && path=("$MUNTIN_BIN" "${(@)path:#$MUNTIN_BIN}")
  __muntin_report_folder >$TTY
  __muntin_sets_titles && (( ! ${+precmd_functions[1]} )) && builtin print -Pn '\e]2;%~\a' >$TTY
  # Ends the `exec` that started this shell, if one did.
  builtin print -rn -- $'\e]133;D;0;aid='$$$'\a' >$TTY
}

# This runs just before the first prompt. Unlike a hook, the user's files cannot overwrite it.
[[ -o interactive ]] && zmodload zsh/sched && sched +0 __muntin_install && __muntin_watch_files

if [[ -r ${ZDOTDIR-$HOME}/.zshenv ]]; then source "${ZDOTDIR-$HOME}/.zshenv"; fi
