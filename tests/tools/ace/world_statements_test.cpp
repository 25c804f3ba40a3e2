// What each form of text and of statement does to the tables (docs/model/server.md 5.2 and 5.3).
#include "tests/support/catch.hpp"
#include "tests/tools/ace/world_text.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;
using namespace datscope::tools;
using namespace std::string_literals;

const std::string gate = "INSERT INTO weenie VALUES (7, 'gate', 19, NOW());";
const std::string instance_head =
    "INSERT landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z) VALUES ";
/// On one line: instances 1 and 2 in landblock 1 and 3 in landblock 2, linked 1>2, 1>3 and 3>1.
const std::string village = instance_head +
                            "(1, 7, 0x10001, 1.5, 0, 0), (2, 8, 0x10002, 2.5, 0, 0), (3, 7, 0x20001, -1, 0, 0);"
                            "INSERT landblock_instance_link (parent_GUID, child_GUID) VALUES (1, 2), (1, 3), (3, 1);";
const std::string whole_village = "#1 | #2 | #3 | 1>2 | 1>3 | 3>1";

/// The weenies, the instances' guids, the links, and the complaints.
std::string outcome(const std::string& sql) {
    const WorldReading world = world_of_text(sql).value();
    std::string text;
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : " | ") + part; };
    for (const WeenieRows& row : world.rows.weenies) add(described(row));
    for (const InstanceRow& row : world.rows.instances) add(fmt::format("#{}", row.guid));
    for (const LinkRow& row : world.rows.links) add(fmt::format("{}>{}", row.parent, row.child));
    for (const SqlComplaint& complaint : world.complaints) add(described(complaint));
    return text;
}

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

/// Each case is some SQL and its outcome, both between what all have in common.
void check_cases(const std::string& sql_pattern, const std::string& outcome_pattern, Cases cases) {
    for (const auto& [sql, expected] : cases) {
        INFO(sql);
        CHECK(outcome(fmt::format(fmt::runtime(sql_pattern), sql)) ==
              fmt::format(fmt::runtime(outcome_pattern), expected));
    }
}

std::string with_property(const std::string& table) {
    return gate + "INSERT weenie_properties_" + table + " VALUES (NULL, 7, 1, {});";
}

TEST_CASE("an empty text has all nine tables, without rows") {
    const WorldReading world = world_of_text("").value();
    CHECK(world.row_counts.size() == 9);
    CHECK(world.row_counts.at("weenie_properties_d_i_d") == 0);
    CHECK(world.complaints.empty());
}

TEST_CASE("comments, marks, letter case, quotes around names and other statements change nothing") {
    for (const char* sql :
         {"insert weenie value(7,'gate',19,0)",
          "\xEF\xBB\xBF;;INSERT LOW_PRIORITY INTO `db`.`WEENIE` (TYPE, `class_name`, Class_Id) VALUES (19, 'gate', "
          "7);;",
          "# it's\r\n-- it's;\r\n/*!4 it's; */ INSERT INTO weenie VALUES (7 /* it's */, 'gate', -- a\n19, 0) /**/;--",
          "USE db; SET @a = LAST_INSERT_ID(); CREATE TABLE weenie (a int, KEY k (a) ON DELETE CASCADE ON UPDATE x);"
          "INSERT weenie VALUES (7, 'gate', 19, 0); ALTER TABLE weenie ADD b int; DROP TEMPORARY TABLE weenie; SHOW "
          "TABLES",
          "INSERT weenie VALUES (7, 'gate', 19, 0); INSERT other VALUES (@a, NULL, -1, '); DELETE FROM weenie;'), (1 "
          "/* ' */);"
          "UPDATE other SET a = 1; DELETE FROM other WHERE a IN (SELECT 1 FROM weenie); DROP TABLE other; INSERT other "
          "SET a = 1"}) {
        INFO(sql);
        CHECK(outcome(sql) == "7 gate 19");
    }
}

TEST_CASE("numbers, bits and strings have many forms") {
    check_cases(with_property("float"), "7 gate 19 f1={}",
                {{"-12", "-12"},
                 {"+0.005", "0.005"},
                 {".5", "0.5"},
                 {"7.5E-08", "7.5e-08"},
                 {"0xA9B40019", "2847146009"},
                 {"True", "1"},
                 {"FALSE", "0"},
                 {"'-1.5e2'", "-150"},
                 {"3.4028235e38", "3.4028235e+38"}});
    check_cases(with_property("int"), "7 gate 19 i1={}",
                {{"-2147483648", "-2147483648"}, {"2.5", "3"}, {"-2.4", "-2"}});
    check_cases(with_property("d_i_d"), "7 gate 19 d1={}", {{"0xFFFFFFFF", "4294967295"}});
    check_cases(with_property("bool"), "7 gate 19 b1={}",
                {{"b'1'", "1"},
                 {"B'0'", "0"},
                 {"'\\0'", "0"},
                 {"'\0'"s, "0"},
                 {"'\x01'", "1"},
                 {"_binary '\x01'", "1"},
                 {"0x01", "1"}});
    check_cases(with_property("string"), "7 gate 19 name={}",
                {{"''", ""},
                 {"'it''s \"a\" `b`'", "it's \"a\" `b`"},
                 {"\"a\"\"b'\"", "a\"b'"},
                 {"'; /* --\r\n#'", "; /* --\n#"},
                 {R"('\0\b\n\r\t\Z\'\\\q')", "\0\b\n\r\t\x1A'\\q"s},
                 {"_utf8mb4'T\xFCr'", "T\xFCr"},
                 {"12", "12"}});
}

TEST_CASE("an instance has its columns by name or by place, and its landblock from its cell") {
    const WorldReading world =
        world_of_text("INSERT landblock_instance VALUES\n(1, 99, 7, 0x7F7F0016, 1, 2, 3.1, 4, 5, 6, 7, True, '');\n" +
                      instance_head +
                      "(2, 8, 0x630001, 1, 2, 3); DELETE FROM landblock_instance WHERE landblock = 99 AND guid < 2")
            .value();
    REQUIRE(world.rows.instances.size() == 2);
    CHECK(described(world.rows.instances[0]) == "1 of 7 in 7F7F0016 [1 2 3.1] 4 5 6 7 child at 0:2");
    CHECK(described(world.rows.instances[1]) == "2 of 8 in 00630001 [1 2 3] 1 0 0 0 at 0:3");
}

TEST_CASE("the first generator row is that with the lowest id") {
    check_cases(
        gate + "INSERT weenie_properties_generator (id, object_Id, probability, delay) VALUES {}", "7 gate 19 g={}/4",
        {{"(NULL, 7, -1, 1), (0, 7, 0.5, 1)", "-1"},
         {"(9, 7, -1, 1), (3, 7, DEFAULT, NULL), (NULL, 7, 0.5, 1)", "1"},
         {"(1, 7, -1, 5), (2, 7, 0.5, NULL); DELETE FROM weenie_properties_generator WHERE delay <> 1", "0.5"}});
}

TEST_CASE("a taken key makes an INSERT add nothing, an INSERT IGNORE skip the row, and a REPLACE delete the old one") {
    const std::string nothing = "; the statement adds nothing";
    check_cases(
        gate + "INSERT weenie_properties_int VALUES (1, 7, 1, 5);\n{}", "{}",
        {{"INSERT weenie VALUES (6, 'a', 1, 0),\n(7, 'b', 1, 0), (7, 'c', 1, 0)",
          "7 gate 19 i1=5 | duplicate_key 3: weenie already has a row with class_Id 7" + nothing},
         {"INSERT weenie_properties_string VALUES (0, 7, 1, 'a'), (0, 7, 1, 'b')",
          "7 gate 19 i1=5 | duplicate_key 2: weenie_properties_string already has a row with object_Id 7 and type 1" +
              nothing},
         {"INSERT IGNORE weenie VALUES (7, 'a', 1, 0), (8, 'b', 1, 0), (8, 'c', 1, 0)", "7 gate 19 i1=5 | 8 b 1"},
         {"REPLACE weenie VALUES (7, 'a', 1, 0), (7, 'b', 2, 0)", "7 b 2"},
         {"REPLACE INTO weenie_properties_int VALUES (0, 7, 1, 6), (0, 7, 2, 7)", "7 gate 19 i1=6 i2=7"}});
    check_cases(
        village + "\n{}", "{}",
        {{instance_head + "(4, 7, 1, 0, 0, 0), (2, 9, 1, 0, 0, 0)",
          whole_village +
              " | duplicate_key 2: landblock_instance already has a row with guid 0x00000002, from a.sql line 1" +
              nothing},
         {"REPLACE" + instance_head.substr(6) +
              "(1, 7, 0x20001, 0, 0, 0); DELETE FROM landblock_instance WHERE landblock = 1",
          "#1 | #3 | 3>1"}});

    const WorldReading world =
        world_of_text(village + instance_head +
                      "(2, 9, 1, 0, 0, 0); INSERT landblock_instance_link VALUES (0, 3, 1, 0);" + gate + gate)
            .value();
    REQUIRE(world.complaints.size() == 3);
    CHECK((world.complaints[0].guid == 2U && world.complaints[0].wcid == 9U));
    CHECK((world.complaints[1].guid == 3U && !world.complaints[1].wcid));
    CHECK((!world.complaints[2].guid && world.complaints[2].wcid == 7U));
}

TEST_CASE("DELETE compares any numeric column, and takes the links of a parent with it") {
    const std::string without_first = "#2 | #3 | 3>1", only_first = "#1 | 1>2 | 1>3", only_last = "#3 | 3>1";
    check_cases(village + "DELETE FROM landblock_instance {}", "{}",
                {{"", ""},
                 {"WHERE guid = '1'", without_first},
                 {"WHERE guid < 1.5", without_first},
                 {"WHERE guid <= 2", only_last},
                 {"WHERE guid > 1", only_first},
                 {"WHERE guid >= 2", only_first},
                 {"WHERE guid <> 1", only_first},
                 {"WHERE guid != 1", only_first},
                 {"WHERE 1 < guid", only_first},
                 {"WHERE 2 >= guid", only_last},
                 {"WHERE guid IN (9, 3, -1, 2, 3)", only_first},
                 {"WHERE landblock = 0x0001", only_last},
                 {"WHERE landblock IN (2, 1)", ""},
                 {"WHERE landblock < 2", only_last},
                 {"WHERE ((db.landblock_instance.`LANDBLOCK` = 1) AND (weenie_Class_Id = 7 AND is_Link_Child = False))",
                  without_first},
                 {"WHERE origin_X > -0.5", only_last},
                 {"WHERE guid = 1.5", whole_village},
                 {"WHERE guid > 2 AND guid < 2", whole_village},
                 {"WHERE guid < 1e30 AND guid > -1e30", ""}});
    check_cases(village + "DELETE FROM landblock_instance_link WHERE {}", "#1 | #2 | #3 | {}",
                {{"parent_GUID = 1", "3>1"}, {"child_GUID IN (1, 3)", "1>2"}, {"id = 2", "1>2 | 3>1"}});
}

TEST_CASE("deleting a weenie deletes its rows in six tables, and emptying a table touches no other") {
    std::string properties = "INSERT weenie_properties_generator (object_Id) VALUES (7), (8);";
    for (const std::string table : {"int", "bool", "float", "string", "d_i_d"})
        properties += "INSERT weenie_properties_" + table + " VALUES (0, 7, 1, 1), (0, 8, 1, 1);";
    const std::string whole = "7 gate 19 name=1 i1=1 b1=1 f1=1 d1=1 g=1/4";
    check_cases(properties + gate + "{};" + gate, "{}",
                {{"DELETE FROM weenie WHERE class_Id = 7", "7 gate 19"},
                 {"DELETE FROM weenie", "7 gate 19"},
                 {"TRUNCATE weenie", whole},
                 {"TRUNCATE TABLE `db`.weenie", whole},
                 {"DROP TABLE weenie", whole},
                 {"DROP TABLE IF EXISTS weenie_properties_int, other, weenie, weenie_properties_string",
                  "7 gate 19 b1=1 f1=1 d1=1 g=1/4"}});
    CHECK(world_of_text(properties + gate + "DELETE FROM weenie WHERE class_Id IN (7, 8)")
              ->row_counts.at("weenie_properties_int") == 1);
    CHECK(outcome(village + "TRUNCATE landblock_instance") == "1>2 | 1>3 | 3>1");
}

TEST_CASE("any other form on the nine tables is unsupported, and has no effect") {
    check_cases(
        gate + "\n{};", "7 gate 19 | unsupported 2: this {} is not supported; the statement is skipped",
        {{"UPDATE weenie SET type = 1", "UPDATE"},
         {"UPDATE IGNORE a JOIN db.weenie w ON (1) SET w.type = 1", "UPDATE"},
         {"INSERT weenie VALUES (8, 'a', 1, 0)\nON DUPLICATE KEY UPDATE type = 1", "INSERT with ON DUPLICATE KEY"},
         {"INSERT weenie SET class_Id = 8", "INSERT with SET"},
         {"REPLACE weenie (type) SELECT 1", "INSERT with SELECT"},
         {"INSERT weenie (SELECT 1)", "INSERT with SELECT"},
         {"INSERT weenie VALUES ROW(8, 'a', 1, 0)", "INSERT with ROW"},
         {"DELETE FROM weenie WHERE class_Id = 7 OR type = 1", "DELETE with 'or'"},
         {"DELETE FROM weenie LIMIT 1", "DELETE with 'limit'"},
         {"DELETE FROM weenie WHERE class_Id = 7 + 1", "DELETE with '+'"},
         {"DELETE FROM weenie WHERE class_Id = @id", "DELETE with '@'"},
         {"DELETE FROM weenie WHERE class_Id NOT IN (1)", "DELETE with 'not'"},
         {"DELETE FROM weenie WHERE class_Id IN (SELECT 7)", "DELETE with 'select'"},
         {"DELETE FROM weenie WHERE class_Name = 'gate'", "DELETE with 'gate'"},
         {"DELETE FROM weenie WHERE last_Modified > 0", "DELETE by last_Modified"},
         {"DELETE FROM weenie WHERE 1", "DELETE with a condition that compares nothing"},
         {"DELETE w FROM weenie w", "DELETE with a list of tables"},
         {"TRUNCATE weenie NOWAIT", "TRUNCATE with 'nowait'"}});
}

TEST_CASE("a value that does not suit its column is named, and its statement adds nothing") {
    check_cases(
        instance_head + "(1, 7, 1, 0, 0, 0),\n({}), (NULL);" + gate,
        "7 gate 19 | damaged 2: {}; the statement adds nothing",
        {{"-1, 7, 1, 0, 0, 0", "guid of landblock_instance is '-1', which is out of range"},
         {"2, 4294967296, 1, 0, 0, 0", "weenie_Class_Id of landblock_instance is '4294967296', which is out of range"},
         {"2, 7, NULL, 0, 0, 0", "obj_Cell_Id of landblock_instance is 'null', which is no number"},
         {"2, 7, 1, 3.5e38, 0, 0", "origin_X of landblock_instance is '3.5e38', which is out of range"},
         {"2, 7, 1, 0, 'nan', 0", "origin_Y of landblock_instance is 'nan', which is no number"},
         {"2, 7, 1, 0, 0, 1e999", "origin_Z of landblock_instance is '1e999', which is no number in range"},
         {"2, 7, 1, 0, 0, 1 + (2)", "origin_Z of landblock_instance is '1...', which is no plain number"},
         {"2, 7", "a row of landblock_instance has 2 values for 6 columns"}});
    check_cases(
        "INSERT weenie_properties_{}", "damaged 1: {}; the statement adds nothing",
        {{"bool VALUES (0, 7, 1, 2)", "value of weenie_properties_bool is '2', which is out of range"},
         {"int VALUES (0, 7, 65536, 1)", "type of weenie_properties_int is '65536', which is out of range"},
         {"int VALUES (0, 7, 1, 0x80000000)", "value of weenie_properties_int is '0x80000000', which is out of range"},
         {"float VALUES (0, 7, 1, -1e39)", "value of weenie_properties_float is '-1e39', which is out of range"},
         {"string VALUES (0, 7, 1, NULL)", "value of weenie_properties_string is 'null', which is no string"},
         {"int (object_Id, type) VALUES (7, 1)",
          "the column value of weenie_properties_int is not given, and has no default"},
         {"int (type, TYPE) VALUES (7, 1)", "the column type is named twice"},
         {"int (kind) VALUES (7)", "weenie_properties_int has no column 'kind'"}});
}

TEST_CASE("damaged text is named, and the next statement is read") {
    const std::string inside = " is inside another statement, as when a semicolon is lost; ";
    check_cases(
        village + "\n{}\n" + gate, "7 gate 19 | " + whole_village + " | damaged {}",
        {{"Hello there", "2: no statement begins with 'hello'; the text is skipped up to a semicolon or an INSERT"},
         {"INSERT other VALUES (1, NULL)", "3: this INSERT" + inside + "it is read as if it stood alone"},
         {"USE db DELETE FROM landblock_instance;", "2: this DELETE" + inside + "the statement is skipped"},
         {"DELETE FROM landblock_instance",
          "2: expected a semicolon, found 'insert' on line 3; the statement is skipped"},
         {"DELETE FROM landblock_instance WHERE (guid = 1;",
          "2: expected a closing bracket, found ';' on line 2; the statement is skipped"},
         {"DELETE FROM landblock_instance WHERE guid = ;",
          "2: expected a number, found ';' on line 2; the statement is skipped"},
         {"DELETE FROM landblock_instance WHERE id = 1;",
          "2: landblock_instance has no column 'id'; the statement is skipped"},
         {"INSERT weenie VALUES (8, 'a', 1, 0) (9);",
          "2: expected a comma or a semicolon, found '(' on line 2; the statement adds nothing"}});
}

TEST_CASE("a file that is cut off names the line where the open part began, in any table") {
    const std::string nothing = " that begins here; the statement adds nothing", here = " that begins here";
    check_cases(gate + "\n{}", "7 gate 19 | damaged {}",
                {{"INSERT weenie VALUES (8, 'a', 1, 0),\n(9,\n'b", "4: the file ends inside the string" + nothing},
                 {"INSERT weenie VALUES (8, 'a', 1, 0),\n(9,\n'b', 1", "3: the file ends inside the row" + nothing},
                 {"INSERT weenie VALUES (8, 'a', 1, 0)\n/* a\n", "3: the file ends inside the comment" + nothing},
                 {"DELETE FROM weenie /* WHERE\n", "2: the file ends inside the comment" + here},
                 {"DELETE FROM weenie WHERE\n", "2: the file ends inside the statement" + here},
                 {"INSERT other VALUES (1),\n(2, NULL,\n3", "3: the file ends inside the row" + here},
                 {"INSERT other VALUES\n(1),\n", "2: the file ends inside the statement" + here},
                 {"INSERT INTO ween", "2: the file ends inside the statement" + here},
                 {"CREATE TABLE a (\nb int(1)", "2: the file ends inside the statement" + here},
                 {"INSERT `ween", "2: the file ends inside the name" + here}});
}

TEST_CASE("a token may straddle the pieces that the input comes in") {
    const std::string sql =
        village + "\r\n\xEF\xBB\xBFINSERT other VALUES (1.5e-3, NULL, 'a;\\'', -2) -- ;\r\n, (3) # ;\n;" + gate +
        "/* a\n**/ INSERT `weenie_properties_string` VALUES (0, 7, 1, 'it''s\\n');"
        "INSERT weenie_properties_float VALUES (0, 7, 1, -7.5E-08), (0, 7, 2, .5);\n" +
        gate;
    const std::string whole = described(world_of_text(sql));
    CHECK(whole.find("7 gate 19 name=it's\n f1=-7.5e-08 f2=0.5\n") != std::string::npos);
    CHECK(whole.find("duplicate_key 6") != std::string::npos);
    for (std::size_t piece_size = 1; piece_size <= 24; ++piece_size)
        CHECK(described(world_of_text(sql, piece_size)) == whole);
}

TEST_CASE("past a limit the reading fails, and says where") {
    const auto failure_of = [](const std::string& sql, const WorldSqlLimits& limits) {
        return described(world_of_text(sql, 4096, limits));
    };
    CHECK(failure_of(village, {.rows = 2}) == "a.sql line 1: the statement has more than 2 rows");
    CHECK(failure_of(village, {.rows = 5}) == "a.sql line 1: the tables have more than 5 rows");
    CHECK(failure_of(gate, {.name_size = 3}) == "a.sql line 1: a name is longer than 3 bytes");
    CHECK(failure_of(gate + "\nINSERT weenie VALUES (8, 'a', 1, 0)", {.size_of_names = 4}) ==
          "a.sql line 2: the names have more than 4 bytes");
    CHECK(failure_of(village + "DELETE FROM landblock_instance WHERE origin_X = 9", {.comparisons_by_deletes = 2})
              .starts_with("a.sql line 1: the DELETEs up to here take more than 2 comparisons"));

    std::string where = "DELETE FROM weenie WHERE type = 1";
    for (std::size_t i = 0; i < SqlDelete::max_comparisons; ++i) where += " AND type = 1";
    CHECK(failure_of(where, {}) == "a.sql line 1: the DELETE has more than 1000 comparisons; split it");
    CHECK(outcome(gate + "DELETE FROM weenie WHERE " + std::string(100'000, '(') + "type = 19" +
                  std::string(100'000, ')'))
              .empty());
}

TEST_CASE("a DELETE by a key or an index compares only the rows that it deletes") {
    for (const char* rest :
         {" WHERE guid = 3", " WHERE landblock = 2", "_link WHERE parent_GUID = 3", "_link WHERE child_GUID = 1"})
        CHECK(world_of_text(village + "DELETE FROM landblock_instance" + rest, 4096, {.comparisons_by_deletes = 1})
                  .has_value());
}

TEST_CASE("complaints beyond the most that are kept are counted") {
    std::string sql;
    for (std::size_t i = 0; i < WorldReading::max_complaints + 2; ++i) sql += "x;";
    const WorldReading world = world_of_text(sql).value();
    CHECK(world.complaints.size() == WorldReading::max_complaints);
    CHECK(world.further_complaints == 2);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
