package org.scmt.cli.operations.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.base.PublicKeys;
import org.scmt.api.base.TypedText;
import org.scmt.invoked.Refusal;

class UserListTest {
    static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A".repeat(43);

    static Map<String, String> parse(String text) throws IOException {
        return UserList.parse(
                TypedText.read(Path.of("-"), new ByteArrayInputStream(text.getBytes(UTF_8)), 1000), "list", null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ada KEY ada@laptop\nbo\n",
                "\ufeffName,Public key\r\nAda,KEY\r\nBO,\r\n",
                "\"ada\";\"KEY a, b\"\r\"bo\";\"\"",
                "# class 3\n\n  ada\tKEY  \n,\nbo # has no key yet\n\n",
                "ada\nbo\nada\u00a0KEY",
                "Name,E-mail,User name,SSH key\n\"Lovelace, Ada\",a@example.org,ada,KEY\nBo Berg,,bo\n",
                "#,\"Name; full, given\",login,class,key\n1,Ada L,ada,a3,KEY\n2,Bo B,bo,a3,\n",
                "key;login;notes\nKEY;ada;late\n;bo;\n",
                "\tname\tpubkey\n\tada\tKEY\n\tbo\t\n",
                "sep=,\r\nGiven; family,Username,Key\r\nAda; L,ada,KEY\r\nBo; B,bo,\r\n",
                "Class 3b\n\nLogin\tKey\nada\tKEY\nbo\n",
                "Spring term,,\n,,\nPerson,Access,\nName,Login,\"SSH\nkey\"\nAda L,ada,KEY\nBo B,bo@example.org,\n",
                "Student,ID,SIS Login ID,Key\n,,,Manual Posting\n  Points Possible,,,5\n\"L, Ada\",1,ada,KEY\n\"B, Bo\",2,bo,\n\"Student, Test\",3,0f3a,\n"
            })
    void aListMeansTheSameHoweverItWasSaved(String text) throws IOException {
        assertThat(parse(text.replace("KEY", KEY))).containsExactly(Map.entry("ada", KEY + "\n"), Map.entry("bo", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Given,Family,Mail\nAda,L,ada@example.org\n",
                "Login,User name,Mail\nx,y,ada@example.org\n",
                "Our class\nGiven;Family;Mail\nAda;L;Ada@example.org\n"
            })
    void whereTheLoginsAreNotClearTheColumnsAreListed(String text) {
        assertThatThrownBy(() -> parse(text))
                .hasMessageContainingAll("'Mail'", "--column")
                .hasMessageNotContaining("public key");
        assertThat(UserList.parse(text, "list", " mail")).containsOnlyKeys("ada");
        assertThat(UserList.parse(text, "list", "3")).containsOnlyKeys("ada");
        assertThatThrownBy(() -> UserList.parse(text, "list", "Phone"))
                .hasMessageContainingAll("no column 'Phone'", "'Mail'");
    }

    @Test
    void nobodyIsLeftOutOrMergedInSilence() throws IOException {
        assertThat(parse("ada\nuser\nbo")).containsOnlyKeys("ada", "user", "bo");
        assertThatThrownBy(() -> parse("Name,Login\nAda L,\nBo B,bo")).hasMessageContaining("list:2: It has no login");
        assertThatThrownBy(() -> parse("login\nada@a.org\nada@b.org")).hasMessageContaining("would be one user");
    }

    @Test
    void everyFaultyLineIsNamed() {
        assertThatThrownBy(
                        () -> parse("ada\nAda Lovelace\n9bo\ncy " + KEY.substring(0, 72) + "\ndi command=\"x\" " + KEY))
                .hasMessageContainingAll(
                        "list:2: A login name is one word", "list:3: '9bo'", "list:4: That is not a whole", "list:5:");
    }

    @Test
    void aTablesFaultyRowsAreNamed() {
        assertThatThrownBy(() -> parse("name,class,key\nAda Lovelace,3\nbo,3,by mail\ncy,\"3\n,3"))
                .hasMessageContainingAll(
                        "list:2: 'Ada Lovelace'",
                        "list:3: A login name",
                        "list:4: Its quotes",
                        "list:5: It has no login");
    }

    @Test
    void whatIsNoListIsToldApart() {
        assertThatThrownBy(() -> parse("a\0d\0a\0")).hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> parse("# nobody")).hasMessageContaining("needs a login name");
        assertThatThrownBy(() -> parse("ada\n".repeat(300))).hasMessageContaining("longer than");
        assertThatThrownBy(() -> PublicKeys.parse("-----BEGIN OPENSSH PRIVATE KEY-----\nsecret"))
                .hasMessageContaining("private key")
                .hasMessageNotContaining("secret");
    }

    @Property(seed = "6", tries = 1000)
    void anyTextGivesSoundNamesOrARefusal(
            @ForAll
                    @net.jqwik.api.constraints.StringLength(max = 20)
                    @net.jqwik.api.constraints.Chars({'a', 'B', '1', ' ', ',', ';', '"', '#', '\n', '\r', '/'})
                    String text)
            throws IOException {
        try {
            assertThat(parse(text).keySet()).isNotEmpty().allMatch(name -> name.matches("[a-z][a-z0-9]*"));
        } catch (Refusal refusal) {
            assertThat(refusal).hasMessageStartingWith("Nothing was changed.");
        }
    }
}
