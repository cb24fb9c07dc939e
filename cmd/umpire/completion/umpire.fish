# Completion of umpire for fish. In config.fish: umpire completion fish | source
function __umpire_complete
    set -l words (commandline -opc)
    set -l last (commandline -ct)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    set -l answer ($program completion fish -- $words[2..] "$last" 2>/dev/null)
    set -l flag (string match -r -- '^--[^=]*=' "$last")
    set -l value (string replace -r -- '^--[^=]*=' '' "$last")
    switch "$answer[1]"
        case files
            printf '%s\n' "$flag"(__fish_complete_path "$value")
        case folders
            printf '%s\n' "$flag"(__fish_complete_directories "$value")
        case '*'
            printf '%s\n' "$flag"$answer[2..]
    end
end
complete -c umpire -f -a '(__umpire_complete)'
