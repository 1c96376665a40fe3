# shellcheck shell=bash
# The program lists its commands and options, with those of its plugins. Files come otherwise.
_sounding() {
  mapfile -t COMPREPLY < <("$1" complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _sounding sounding
