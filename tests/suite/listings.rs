//! What a walk lists: `term`, `select`, `records`, `inverse` and `until`.

use crate::support::*;

#[test]
fn a_listing_shapes_the_terms_and_leaves_the_walk_alone() {
    let folder = Folder::new();
    for (flags, listed) in [
        ("--moves knight --term x,y --terms 5", "0, 0, 2, -1, 1"),
        ("--moves knight --select isprime(n) --terms 3", "3, 7, 2"),
        ("--moves knight --steps 9 --records n --select n%2", "1, 3, 9"),
        ("--moves knight --inverse --terms 4", "1, 8, 3, 6"),
        ("--moves knight --until n==9", "1, 10, 3, 6, 9"),
        ("--moves knight --steps 3 --term unvisited", "2, 2, 2, 2"),
        (
            "--moves knight --steps 3 --state 'a=0,b; b=1,a+b' --state 'total=n,total+n' --term b,total",
            "1, 1, 1, 11, 2, 14, 3, 20",
        ),
        ("--moves knight --steps 2 --def 'f(k)=2*k' --def 's=f(n)+1' --term s", "3, 21, 7"),
        ("--moves knight --steps 3 --records n/(step+1) --term n", "1, 10"),
    ] {
        assert!(folder.terms(flags).starts_with(listed), "{flags}: {}", folder.terms(flags));
    }
    let facts = folder.facts("--moves knight --select isprime(n) --terms 3 a.csv a.toml a.png");
    assert_eq!([&facts["steps"], &facts["terms"], &facts["listed"]], [7, 8, 3]);
    assert!(folder.text("a.csv").starts_with("step,square,x,y,term\n0,1,0,0,\n1,10,2,-1,\n2,3,1,1,3\n"));
    assert_eq!([folder.terms("--walk a.toml"), folder.terms("--walk a.png")], ["3, 7, 2"; 2]);
    assert_eq!(folder.terms("--from a.csv --records n"), "1, 10");
    assert_eq!(folder.picture("--moves knight --steps 7").image, folder.image("a.png"));
    assert_eq!(folder.facts("--moves king --until step==200000")["end"], "until");
    assert_eq!(folder.facts("--moves knight --until n==3 --where 1\\\\(step-3)+9")["steps"], 2);
    assert_eq!(folder.facts("graph --moves knight --select isprime(n) --steps 7 g.png")["terms"], 3);
}

#[test]
fn to_pass_over_the_steps_that_list_nothing_changes_no_term() {
    let folder = Folder::new();
    for walk in ["--walk A346429", "--place knight --walkers 2", "--board hex --turn issquare(step)"] {
        for listing in [
            "--records dx^2+dy^2 --term step",
            "--records abs(n-cur) --term step,prev,prev_dx",
            "--select isprime(n)&&x<y --term step,cur,walker",
            "--select n%9==0 --records x --term prev_dy",
        ] {
            let b_file = |more: &str| {
                folder.ok(&format!("{walk} {listing} {more} --steps 40000 --force b.txt"));
                folder.text("b.txt").lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
            };
            // An `until` must be asked of every step.
            assert!(b_file("") == b_file("--until n<0"), "{walk} {listing}");
        }
    }
}
