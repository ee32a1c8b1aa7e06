use super::*;

#[test]
fn only_what_differs_on_windows_is_rewritten() {
    for (source, expected) in [
        (
            "long a; long int b; unsigned long c; vector<long>",
            "signed a;  int b; unsigned  c; vector<signed>",
        ),
        (
            "unsigned __int64 a = 1L << 0x1fl | 7ul | LONG_MAX",
            "unsigned long long a = 1 << 0x1f | 7u | INT_MAX",
        ),
        (
            "__builtin_clzl(__LONG_MAX__) + __builtin_smull_overflow + __builtin_clzll",
            "__builtin_clz(__INT_MAX__) + __builtin_smul_overflow + __builtin_clzll",
        ),
        ("#define int long\nint a;", "#define int signed\nint a;"),
        (
            "long int a;\n#define int long\nlong int b; long c;\n#undef int\nint long d;",
            " int a;\n#define int signed\nlong int b; signed c;\n#undef int\nint  d;",
        ),
        (
            "#define long long long\nlong a = 1L; printf(\"%ld\")",
            "#define long long long\nlong a = 1; printf(\"%d\")",
        ),
        (
            "void f(int x) {g(x);}\nvoid f(long x) {g(x);}\nlong h(long x) { return 1L; }",
            "void f(int x) {g(x);}\nvoid f(long x) {g(x);}\nsigned h(signed x) { return 1; }",
        ),
        ("#define ll long long\nlong a;", "#define ll long long\nsigned a;"),
        (
            r#"#include<bits\stdc++.h> #include "a\long.h""#,
            r#"#include<bits/stdc++.h> #include "a/long.h""#,
        ),
        (
            "std::uint64_t a = max<int_fast64_t>(stol(s), std::int8_t())",
            "::__windows_uint64_t a = max<__windows_int64_t>(stoi(s), std::int8_t())",
        ),
        ("typedef __int64 ll;", "typedef long long ll;"),
        (r#"printf("%" "I64d")"#, r#"printf("%" "lld")"#),
        (r#"printf("%" "I64" "d", "%" "I64d %ld")"#, r#"printf("%" "ll" "d", "%" "lld %d")"#),
        (r#"printf("%" "ld")"#, r#"printf("%" "d")"#),
        (r#"printf(R"(%I64d)")"#, r#"printf(R"(%lld)")"#),
        ("long /* long */ a = labs(int_fast32_t())", "signed   a = (signed)labs(int32_t())"),
        (
            "std::lround(x) + stoul (s) + labs",
            "(signed)std::lround(x) + (unsigned)stoul (s) + labs",
        ),
        (r#"printf("%I64d %-5I64u %I32d %ld %5lx")"#, r#"printf("%lld %-5llu %d %d %5x")"#),
        (
            r#"c == '"' ? (long) 1'000L : printf("%ld")"#,
            r#"c == '"' ? (signed) 1'000 : printf("%d")"#,
        ),
    ] {
        assert_eq!(str::from_utf8(&Platform::Windows.rewrite(source.as_bytes())), Ok(expected));
    }
    let unchanged = b"long\nlong a = 1LL; long double b = 1.0L; long unsigned long c; longest;\n\
                      printf(\"long %lld %lf %%ld 20% loss \xc2\xbc\xc8\"); // long\n/* 1L */";
    let own_types: [&[u8]; 9] = [
        b"f(unsigned x) {}\nf(unsigned long x) {}",
        b"#define labs(x) max(x, -x)\nauto a = labs(b);",
        br#"if (s == "%I64d") cout << "%ld", puts("%ld"), printf("");"#,
        br#"string s = "%ld";"#,
        b"long /* a */ int long a;",
        b"#define LONG_MAX 1e18\nauto a = LONG_MAX;",
        b"typedef long long __int64; __int64 a;",
        b"#define __int64 long long\n__int64 a;",
        b"using __int64 = long long; __int64 a;",
    ];
    for source in own_types.into_iter().chain([&unchanged[..]]) {
        assert_eq!(Platform::Windows.rewrite(source), source);
    }
}

#[test]
fn a_long_line_does_not_overflow_the_stack() {
    for (piece, expected) in [("#define a ", "#define a "), ("f(long x){", "f(signed x){")] {
        let [source, expected] = [piece, expected].map(|it| it.repeat(20_000) + "}");
        assert!(Platform::Windows.rewrite(source.as_bytes()) == expected.as_bytes(), "{piece}");
    }
}

#[test]
fn long_stays_wide_only_if_some_use_of_it_is_in_doubt() {
    let is_wide = |source: &str| {
        Platform::Windows.suiting(source.as_bytes(), &[]) == Platform::WindowsWithNativeLong
    };
    for source in [
        "#ifdef WIN32\ntypedef long long ll;\n#else\ntypedef long ll;\n#endif",
        "#ifdef WIN32\n#if A\n#endif\n#else\ntypedef long ll;\n#endif",
        "#if A\n#elif defined(B) || \\\r\n__linux__\n#else\nauto a = 1L;\n#endif",
        "#if __WORDSIZE == 64\n#define LL \"%ld\"\n#endif\nprintf(LL);",
        "#ifdef LOCAL\n#define long long long\n#endif\nlong a;",
        "#define int long long\n#if 0\n#undef int\n#endif\nlong int a;",
        "a = bits.to_ulong() * b;",
    ] {
        assert!(is_wide(source), "{source}");
    }
    for source in [
        "#ifdef WIN32\n#define LL \"%I64d\"\n#else\n#define LL \"%lld\"\n#endif\nlong a;",
        "#ifdef __unix__\ntypedef int64_t ll;\n#endif\nlong a;",
        "#ifdef _MSC_VER\nunsigned long a;\n#endif\n#ifdef LOCAL\nlong b; // linux\n#endif",
        "#ifdef LOCAL\n#define int long long\n#endif\nint a; long b;",
        "#define long long long\nlong a;",
        "a = bits.to_ullong() * lldiv(b, c).rem; // to_ulong()",
    ] {
        assert!(!is_wide(source), "{source}");
    }
}

#[test]
fn long_stays_wide_if_a_header_depends_on_it() {
    for (header, platform) in [
        ("typedef long ll;", Platform::WindowsWithNativeLong),
        ("const long long INF = LONG_MAX;", Platform::WindowsWithNativeLong),
        ("#define long long long", Platform::WindowsWithNativeLong),
        ("void f(int x) {}\nvoid f(long x) {}\nint64_t a; long long b;", Platform::Windows),
    ] {
        assert_eq!(Platform::Windows.suiting(b"", &[header.into()]), platform, "{header}");
    }
}

#[test]
fn only_a_format_that_is_written_out_in_its_call_is_sure() {
    for (source, part) in [
        (r#"long a; scanf("%ld", &a); fprintf(f, "%" "I64d\n", 1LL);"#, None),
        (r#"long long a; printf(a ? "%lld" : "no", a);"#, None),
        (r#"printf("%s", "%ld");"#, Some(r#""%ld""#)),
        (r#"c = '"'; names["ld"] = 1; printf("");"#, Some(r#""ld""#)),
        (r#"long a; scanf("%" #size, &a);"#, Some(r#"scanf("%" #size, &a);"#)),
        ("READ(I64d); scanf(format)", Some("scanf(format)")),
        ("x = rand ();", Some("rand")),
        ("wchar_t x;", Some("wchar_t")),
    ] {
        assert_eq!(Platform::Windows.unemulated(source.as_bytes()).as_deref(), part, "{source}");
    }
}

#[test]
fn each_difference_is_found_on_its_own_line() {
    let source = b"int a;\nlong b;\nprintf(\"%I64d\");";
    let lenient = Platform::WindowsWithNativeLong;
    assert_eq!(lenient.first_difference(Platform::Windows, source), Some(2));
    assert_eq!(lenient.first_difference(Platform::Native, source), Some(3));
}
