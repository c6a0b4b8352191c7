# Muntin's integration for fish. --init-command reads it after the user's configuration.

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

# From version 4, fish marks its prompts itself.
if string match --quiet '3.*' $version
    function __muntin_command_starts --on-event fish_preexec
        set --local line (string escape --style=url -- $argv[1] | string match --regex '^.{0,8192}$')
        printf '\e]133;C;aid=%s;cmdline_url=%s\a' $fish_pid "$line"
    end

    function __muntin_command_ends --on-event fish_postexec
        printf '\e]133;D;%s;aid=%s\a' $status $fish_pid
    end

    function __muntin_prompt_starts --on-event fish_prompt
        printf '\e]133;A;aid=%s\a' $fish_pid
    end

    # Once only: tools that wrap the prompt in their turn would otherwise call themselves.
    if functions --query fish_prompt
        functions --copy fish_prompt __muntin_user_prompt
        function fish_prompt
            set -l lines (__muntin_user_prompt)
            set -q lines[1]; or set lines ''
            set lines[-1] $lines[-1]\e']133;B'\a
            printf '%s\n' $lines
        end
    end
end
