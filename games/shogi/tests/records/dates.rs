use crate::read;

fn date_of(text: &str) -> (Option<String>, Vec<String>) {
    let record = read(format!("開始日時：{text}\n1 ７六歩(77)"));
    (record.date, record.warnings)
}

#[test]
fn a_date_that_can_be_read_one_way_is_read() {
    for text in [
        "2020/08/31 18:39",
        "2020-08-31T01:00:00.000Z",
        "2020/08/31(月)",
        "２０２０年８月３１日",
        "二〇二〇年八月三十一日",
        "20200831",
        "20200831183953",
        "Aug 31, 2020 6:39:53 PM",
        "Monday, 31st August 2020",
        "Mon Aug 31 18:39:53 JST 2020",
        "Mon Aug 31 18:39:53 +0900 2020",
        "Mon Aug 31 2020 18:39:53 GMT-0700",
        "10:15 2020年8月31日",
        "2020:08:31 10:15:00",
        "31-Aug-2020",
        "2020 Aug 31",
        "8/31/2020 6:39 PM",
        "31.08.2020",
        "令和2年8月31日",
        "R2.8.31",
    ] {
        assert_eq!(date_of(text), (Some("2020-08-31".to_owned()), vec![]), "{text}");
    }
    assert_eq!(date_of("平成元年十月十日").0.unwrap(), "1989-10-10");
    assert_eq!(date_of("05/05/2018").0.unwrap(), "2018-05-05");
}

#[test]
fn an_ambiguous_or_unreadable_date_is_a_warning() {
    let warning = "The date \"03/04/2018\" could be 2018-03-04 or 2018-04-03, and is not used.";
    assert_eq!(date_of("03/04/2018"), (None, vec![warning.to_owned()]));
    for text in [
        "18/03/07",
        "2018/02/30",
        "2018/03",
        "Aug 2020 6:39",
        "last spring",
        "2018/03/?? 12:00:00",
        "平成30年3月 10時",
        "Aug 2020 6 PM",
        "明治3年1月1日",
    ] {
        let (date, warnings) = date_of(text);
        assert_eq!((date, warnings.len()), (None, 1), "{text}");
    }
    assert_eq!(date_of("????/??/??"), (None, vec![]));
}

#[test]
fn each_format_has_its_own_keys_for_the_date() {
    for file in [
        "$START:2018-05-20T01:00:00.000Z\nPI\n+\n",
        "$END_TIME:2018/05/20 10:00:00\nPI\n+\n",
        "対局日：2018/05/20\n▲７六歩",
        "[Date \"20/05/2018\"]\n1.P7g-7f",
    ] {
        assert_eq!(read(file).date.unwrap(), "2018-05-20", "{file}");
    }
}
