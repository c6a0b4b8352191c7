# Muntin's integration for fish. --init-command reads it after the user's configuration.

set -e MUNTIN_SCRIPT
set -g __muntin_stand_ins (status dirname)/exec

# On another machine the scripts are in a temporary folder.
if test -n "$MUNTIN_FOLDER"; and test (builtin realpath $MUNTIN_FOLDER) = (builtin realpath (status dirname))
    command rm -rf -- $MUNTIN_FOLDER
    set -e MUNTIN_FOLDER
end

if set -q MUNTIN_BIN
    while set -l index (contains --index -- $MUNTIN_BIN $PATH)
        set -e PATH[$index]
    end
    set -gx PATH $MUNTIN_BIN $PATH
end

# The user's start-up files may have brought back the gh login that this pane must not have.
if set -q MUNTIN_NO_GITHUB
    set -gx GH_CONFIG_DIR $MUNTIN_NO_GITHUB
    for name in {GH,GITHUB}{,_ENTERPRISE}_TOKEN
        set -gx $name disabled-by-muntin
    end
end

# Lets Muntin follow the conversation of a `claude` that is typed here.
if not functions --query claude
    function claude
        set -l program (command --search claude)
        if test -n "$program"; and test -t 0; and test -t 1; and test -x "$MUNTIN_BIN/muntin-adopt"
            $MUNTIN_BIN/muntin-adopt $program $argv
        else
            command claude $argv
        end
    end
end

# Codex runs commands in a login bash, whose profile may reset PATH. That bash expands BASH_ENV.
if test -r "$MUNTIN_BIN/../codex-startup/bash-env"; and not functions --query codex
    function codex
        set -lx MUNTIN_PANE_PATH "$PATH"
        set -lx MUNTIN_BASH_ENV "$BASH_ENV"
        set -lx BASH_ENV '${MUNTIN_BIN%/*}/codex-startup/bash-env'
        command codex $argv
    end
end

function __muntin_report_folder --on-event fish_prompt
    printf '\e]7;file://%s%s\a' $hostname (string escape --style=url -- $PWD)
end

function __muntin_report_jobs --on-event fish_prompt
    printf '\e]133;jobs=%s\a' (count (jobs --group))
end

# The stock title abbreviates the folder, and repeats it after the command. The user's own stays.
set -l title_file (functions --details fish_title)
if contains -- $title_file n/a $__fish_data_dir/functions/fish_title.fish embedded:functions/fish_title.fish
    function fish_title
        if set -q argv[1]
            string sub --length 100 -- $argv[1]
        else
            string replace --regex -- '^'(string escape --style=regex -- $HOME)'(?=/|$)' '~' $PWD
        end | string replace --all --regex '[[:cntrl:]]' ' '
    end
end

# fish hangs up every job as it leaves, and Node dies of that even under nohup.
function __muntin_spare_nohup --on-event fish_exit
    for job in (jobs | string match --regex '^\d+(?=\t.*\bnohup )')
        disown %$job 2>/dev/null
    end
end

# `exec` cannot be wrapped, so for one command the shells' names lead to stand-ins.
function __muntin_follow_exec
    set -l match (string match --regex -- '(?:^|[;&|]|\band|\bor)\s*exec +"?(bash|zsh|fish|\$SHELL)\b' $argv[1])
    and test -x $__muntin_stand_ins/fish; or return
    if test $match[2] != '$SHELL'
        command --query $match[2]; and set -gx PATH $__muntin_stand_ins $PATH
    else if set -l name (string match --regex -- '(?<=/)(?:bash|zsh|fish)$' "$SHELL")
        set -gx MUNTIN_USER_SHELL $SHELL
        set -gx MUNTIN_EXEC $SHELL
        set -gx SHELL $__muntin_stand_ins/$name
    else
        return 1
    end
end

function __muntin_leave_exec --on-event fish_postexec
    test "$PATH[1]" = $__muntin_stand_ins; and set -e PATH[1]
    set -q MUNTIN_USER_SHELL; or return 0
    set -gx SHELL $MUNTIN_USER_SHELL
    set -e MUNTIN_USER_SHELL MUNTIN_EXEC
end

# `muntin run` presses this key, so that the user's bindings never see its command.
function __muntin_bind_key --on-event fish_prompt
    set --local key \U10FF90
    string match --quiet '3.*' $version; and set key \e\[1114000u
    for mode in default insert (bind --list-modes | string match --invert paste)
        bind --mode $mode $key __muntin_take_command
    end
end

# Reads a length of seven digits, and that many characters of octal escapes.
function __muntin_take_command
    read --local --null --nchars 7 length
    and read --local --null --nchars (string trim --left --chars 0 -- $length) code
    or return
    commandline --replace -- (printf $code | string collect --no-trim-newlines)
    commandline --function execute
end

# Once only: tools that wrap the prompt in their turn would otherwise call themselves.
if functions --query fish_prompt
    functions --copy fish_prompt __muntin_user_prompt
    function fish_prompt
        set -l lines (__muntin_user_prompt)
        set -q lines[1]; or set lines ''
        set -q __muntin_mode_shown; or set lines[1] \e']133;P;k=i;entry=key'\a$lines[1]
        set -e __muntin_mode_shown
        set lines[-1] $lines[-1]\e']133;B'\a
        printf '%s\n' $lines
    end
end

# The prompt starts with the vi mode, if that shows. An empty one stays empty, which fish acts on.
if functions --query fish_mode_prompt
    functions --copy fish_mode_prompt __muntin_user_mode_prompt
    function fish_mode_prompt
        set -l parts (__muntin_user_mode_prompt)
        set -e __muntin_mode_shown
        string length --quiet -- $parts ''; or return 0
        set -g __muntin_mode_shown
        printf %s \e']133;P;k=i;entry=key'\a $parts
    end
end

# From version 4, fish marks its prompts and commands itself.
if string match --quiet '3.*' $version
    function __muntin_command_starts --on-event fish_preexec
        set --local line (string escape --style=url -- $argv[1] | string match --regex '^.{0,8192}$')
        set --local followed
        __muntin_follow_exec $argv[1]; and set followed ';exec=followed'
        printf '\e]133;C;aid=%s;cmdline_url=%s%s\a' $fish_pid "$line" "$followed"
    end

    function __muntin_command_ends --on-event fish_postexec
        printf '\e]133;D;%s;aid=%s\a' $status $fish_pid
    end

    function __muntin_prompt_starts --on-event fish_prompt
        printf '\e]133;A;aid=%s;entry=key\a' $fish_pid
    end
else
    function __muntin_command_starts --on-event fish_preexec
        __muntin_follow_exec $argv[1]
    end
end

# Ends the `exec` that started this shell, if one did.
printf '\e]133;D;0;aid=%s\a' $fish_pid
