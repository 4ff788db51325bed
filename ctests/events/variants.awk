# Reads left_out.txt, the table's rows and libc's functions, and prints one line per fault.

# Strips the endings and words by which glibc tells one variant of a function from another.
function stem(name) {
    sub(/^(_IO_|__libc_|__isoc[0-9]+_|__xpg_|__|_)/, "", name)
    sub(/^posix_/, "", name)
    while (sub(/(_chk|_unlocked|_nocancel|_np|_r|_range|_time64|v2|_?[0-9]+)$/, "", name))
        continue
    gsub(/timed|try|clock_?/, "", name)
    return name
}

# Whether `longer` is `base` with glibc's short marks (fstatat, vfwprintf), after `start`.
function extends(longer, base, start) {
    return base && index(longer, base) && longer ~ (start "[dflmpvwx]*" base "(at|v|o|s|ns|all)?$")
}

# A variant may also have a prefix (aio_read), or lack a mark that the base has (gets).
function is_variant(candidate, base) {
    return extends(candidate, base, "(^|_)") || extends(base, candidate, "^")
}

FILENAME ~ /left_out/ {
    if (/^#/)
        reason = 1
    else if (NF == 0)
        reason = 0
    else
        for (i = 1; i <= NF; i++) {
            left_out[$i]
            if (!reason)
                print $i ": left out with no reason"
        }
    next
}

# Some rows are bound by no event, but only for overflow handlers or the command.
$1 == "row" { row[$2] }
$1 != "row" && $3 in row { row_address[$2]; bases[stem($3)] = $3 }
$1 == "bare" { bare[$3] = $2 }
$1 == "wrapped" { wrapped[$3]; wrapped_address[$2] = $3; bases[stem($3)] = $3 }

END {
    for (name in left_out)
        if (name in wrapped || name in row)
            print name ": wrapped, but listed as left out"
    for (name in bare) {
        if (name in wrapped)
            print name ": one of its versions is not wrapped"
        else if (bare[name] in wrapped_address)
            print name ": an unwrapped alias of " wrapped_address[bare[name]]
        else if (!(name in left_out) && !(bare[name] in row_address))
            for (base in bases)
                if (is_variant(stem(name), base)) {
                    print name ": an unwrapped variant of " bases[base]
                    break
                }
    }
}
