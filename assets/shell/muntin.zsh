# Muntin's integration for zsh. It is read as .zshenv, and gives ZDOTDIR back at once, so that zsh
# itself reads the user's other files and nested shells know nothing of it.

if [[ -n ${MUNTIN_USER_ZDOTDIR+set} ]]; then ZDOTDIR=$MUNTIN_USER_ZDOTDIR; else unset ZDOTDIR; fi
unset MUNTIN_USER_ZDOTDIR

# The functions come first, so that the user's aliases cannot change them.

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
  emulate -L zsh
  local title=
  __muntin_sets_titles && title=$'\e]2;'${${1//[[:cntrl:]]/ }[1,100]}$'\a'
  local line=${${${${1//\%/%25}//;/%3B}//$'\n'/%0A}//$'\t'/%09}
  [[ $line == *[[:cntrl:]]* || $#line -gt 8192 ]] && line=
  print -rn -- $'\e]133;C;aid='$$';cmdline_url='$line$'\a'$title >$TTY
}

# Before the user's hooks: what they print is not the command's output, and their title wins.
__muntin_before_prompt() {
  local code=$?
  emulate -L zsh
  {
    __muntin_report_folder
    __muntin_sets_titles && print -Pn '\e]2;%~\a'
    print -rn -- $'\e]133;D;'$code';aid='$$$'\a\e]133;jobs='${(%):-%j}$'\a'
  } >$TTY
}

# After the user's hooks, which may have rebuilt PS1 or added hooks.
__muntin_after_prompt() {
  local percent=$options[prompt_percent]
  emulate -L zsh
  print -rn -- $'\e]133;A;aid='$$$'\a' >$TTY
  __muntin_order_hooks
  [[ $percent == on ]] || return 0

  local input=$'%{\e]133;B\a%}'
  [[ $PS1 == *"$input" ]] || PS1=${PS1//"$input"}$input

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
  # The user's start-up files may have brought back the gh login that this pane must not have.
  if [[ -n ${MUNTIN_NO_GITHUB-} ]]; then
    builtin export GH_CONFIG_DIR="$MUNTIN_NO_GITHUB" {GH,GITHUB}{,_ENTERPRISE}_TOKEN=disabled-by-muntin
  fi
  (( ${+functions[claude]} )) || function claude { __muntin_claude "$@" }
  [[ -n ${MUNTIN_BIN-} ]] && path=("$MUNTIN_BIN" "${(@)path:#$MUNTIN_BIN}")
  __muntin_report_folder >$TTY
  __muntin_sets_titles && (( ! ${+precmd_functions[1]} )) && builtin print -Pn '\e]2;%~\a' >$TTY
  __muntin_after_prompt
}

# This runs just before the first prompt. Unlike a hook, the user's files cannot overwrite it.
[[ -o interactive ]] && zmodload zsh/sched && sched +0 __muntin_install

if [[ -r ${ZDOTDIR-$HOME}/.zshenv ]]; then source "${ZDOTDIR-$HOME}/.zshenv"; fi
