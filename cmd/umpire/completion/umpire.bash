# Completion of umpire for bash. In ~/.bashrc: source <(umpire completion bash)
# shellcheck shell=bash
_umpire() {
	local kind choice
	COMPREPLY=()
	{
		read -r kind
		while IFS=$'\t' read -r choice _; do COMPREPLY+=("$choice"); done
	} < <("${COMP_WORDS[0]/#\~/$HOME}" completion bash -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
	case $kind in
	files) compopt -o default 2>/dev/null ;;
	folders) compopt -o dirnames 2>/dev/null ;;
	esac
	return 0
}
complete -F _umpire umpire
