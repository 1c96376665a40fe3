function __sounding_choices
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete $words[2..] "$current" 2>/dev/null
end
complete -c sounding -a '(__sounding_choices)'
