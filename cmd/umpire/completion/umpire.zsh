#compdef umpire
# Completion of umpire for zsh. In ~/.zshrc, after compinit: source <(umpire completion zsh)
_umpire() {
	local -a answer choices
	answer=("${(@f)$(${~words[1]} completion zsh -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)}")
	compset -P 1 '--*='
	case $answer[1] in
	files) _files ;;
	folders) _files -/ ;;
	*)
		choices=("${(@)${(@)answer[2,-1]//:/\\:}/$'\t'/:}")
		_describe umpire choices
		;;
	esac
}
if [[ $funcstack[1] == _umpire ]]; then
	_umpire "$@"
else
	compdef _umpire umpire
fi
